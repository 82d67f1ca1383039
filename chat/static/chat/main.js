import { Consent } from "./consent.js";
import { Conversation } from "./conversation.js";
import { closeDashboard, refreshDashboard, setUpDashboard, showOffer } from "./dashboard.js";
import { hideGate, showGate, showSupportAtGate } from "./gate.js";
import { askHost, hosted, onHost, tellHost } from "./host.js";
import { Problem } from "./http.js";
import { buildInterface, byId, chooseLanguage, copyOf, phrase } from "./interface.js";
import { showStatus } from "./status.js";
import { adoptKept, storageOf } from "./storage.js";
import { adoptToken } from "./token.js";
import { watch } from "./watch.js";

const STARTERS = 6;

let page; // what the student has open in Moodle
let conversation;
let consent;

async function show(me) {
  prepareInterface(me.course.language);
  if (me.lock) return close(new Problem({ type: "locked", status: 423, ...me.lock }));
  if (!conversation) setUpChat(me);
  showStatus(me);
  consent.show(me.consent);
  showOffer(me.path_offered);
  byId("due").hidden = !me.has_records;
  if (!byId("chat").hidden) return;
  const hadFocus = document.activeElement === byId("gate");
  showStarters(me.topics.slice(0, STARTERS - (me.has_records ? 2 : 1)));
  await conversation.restore(hideGate);
  if (hadFocus) conversation.composer.focus();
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
}

function setUpChat(me) {
  document.title = `${me.course.title} · ${document.title}`;
  byId("course-title").textContent = me.course.title;
  byId("username").textContent = me.username;
  conversation = new Conversation(storageOf(me), page);
  consent = new Consent(refreshDashboard);
  setUpDashboard(conversation);
  byId("new-conversation").onclick = () => conversation.startAfresh();
  byId("due").onclick = () => conversation.sendFromButton(phrase("due"));
  byId("quiz-me").onclick = () => conversation.sendFromButton(phrase("quiz-me"), { practise: {} });
}

function showStarters(topics) {
  byId("with-material").hidden = byId("quiz-me").hidden = !topics.length;
  byId("without-material").hidden = Boolean(topics.length);
  const starters = topics.map((topic) => {
    const starter = copyOf("starter");
    starter.querySelector("span").textContent = topic;
    starter.querySelector("button").onclick = () => conversation.sendFromButton(phrase("starter", { topic }));
    return starter;
  });
  byId("starters").replaceChildren(byId("due"), ...starters, byId("quiz-me"));
}

function takeFocus() {
  closeDashboard();
  if (byId("chat")?.hidden === false) conversation.composer.focus();
  else byId("gate")?.focus();
}

async function joinHost() {
  document.documentElement.classList.add("hosted");
  addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tellHost("close"));
  onHost("focus", takeFocus);
  const greeting = await askHost("hello");
  page = greeting.page;
  adoptKept(greeting.kept);
}

chooseLanguage();
if (hosted) await joinHost();
else adoptToken();
await watch({ show, fail });
// In a frame, the focus belongs to the page around it, which may hand it over.
if (window === parent) takeFocus();
else tellHost("ready");
