import { followTheme, setUpChoices, showInstitution } from "./appearance.js";
import { Conversation } from "./conversation.js";
import { closeDashboard, refreshDashboard, setUpDashboard, showOffer } from "./dashboard.js";
import { hideGate, showGate, showSupportAtGate } from "./gate.js";
import { Handoff } from "./handoff.js";
import { History } from "./history.js";
import { askHost, hosted, onHost, tellHost } from "./host.js";
import { Problem } from "./http.js";
import { buildInterface, byId, chooseLanguage } from "./interface.js";
import { Invitation } from "./invitation.js";
import { Notice } from "./notice.js";
import { setUpPreview } from "./preview.js";
import { Sidebar } from "./sidebar.js";
import { Starters } from "./starters.js";
import { showStatus } from "./status.js";
import { adoptKept, storageOf } from "./storage.js";
import { adoptToken } from "./token.js";
import { followViewport } from "./viewport.js";
import { watch } from "./watch.js";

let page; // what the student has open in Moodle
let conversation;
let parts; // each follows how things stand
let toolServers;

async function show(me) {
  prepareInterface(me.course.language);
  showInstitution(me.institution);
  if (me.lock) return close(new Problem({ type: "locked", status: 423, ...me.lock }));
  if (!conversation) setUpChat(me);
  showStatus(me);
  for (const part of parts) part.show(me);
  showOffer(me.path_offered);
  if (toolServers || me.tool_servers.length) showToolServers(me);
  if (!byId("chat").hidden) return;
  const hadFocus = document.activeElement === byId("gate");
  await conversation.restore(hideGate);
  if (hadFocus) conversation.composer.focus();
}

async function showToolServers(me) {
  const { ToolServers } = await import("./tool-servers.js");
  (toolServers ??= new ToolServers(conversation, me)).show(me);
}

function fail(problem) {
  prepareInterface();
  // Nobody asked for this check, so a passing failure neither interrupts the chat nor replaces a lock's reason.
  if (!problem.temporary || (byId("chat").hidden && !byId("gate").matches(".locked:not([hidden])"))) close(problem);
}

function close(problem) {
  closeDashboard();
  showGate(problem);
  conversation?.withdraw(showSupportAtGate);
}

function prepareInterface(courseLanguage) {
  if (byId("chat")) return;
  chooseLanguage(courseLanguage);
  buildInterface();
  setUpChoices();
  showInstitution(JSON.parse(document.body.dataset.institution));
}

function setUpChat(me) {
  document.title = `${me.course.title} · ${document.title}`;
  byId("course-title").textContent = me.course.title;
  byId("username").textContent = me.username;
  const storage = storageOf(me);
  conversation = new Conversation(storage, page);
  parts = [
    conversation.attachments,
    new Starters(conversation, page),
    new Invitation(conversation),
    new History(conversation),
    new Handoff(conversation, storage),
    new Notice(conversation, refreshDashboard),
  ];
  setUpDashboard(conversation);
  setUpPreview(conversation);
  new Sidebar(conversation);
}

function takeFocus() {
  closeDashboard();
  if (byId("chat")?.hidden === false) conversation.composer.focus();
  else byId("gate")?.focus();
}

/** Asked on the key's way down, while whatever it is about to close is still open. */
function closePanelOnEscape(event) {
  if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open], :popover-open")) return;
  // A field may use the key too, to give up an edit.
  setTimeout(() => event.defaultPrevented || tellHost("close"));
}

async function joinHost() {
  document.documentElement.classList.add("hosted");
  addEventListener("keydown", closePanelOnEscape, { capture: true });
  onHost("focus", takeFocus);
  const greeting = await askHost("hello");
  page = greeting.page;
  adoptKept(greeting.kept);
}

followViewport();
if (hosted) await joinHost();
else adoptToken();
chooseLanguage();
followTheme();
await watch({ show, fail });
// In a frame, the focus belongs to the page around it, which may hand it over.
if (window === parent) takeFocus();
else tellHost("ready");
