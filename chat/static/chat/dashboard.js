// The ways into "My learning". Its code and styles are fetched when it is first opened.

import { patch } from "./api.js";
import { byId, copyOf, phrase } from "./interface.js";
import { showTrouble } from "./trouble.js";

let conversation;
let loading;
let panel;
let offerAnswered = false;

export function setUpDashboard(chosenConversation) {
  conversation = chosenConversation;
  byId("open-learning").onclick = () => (byId("learning").open ? closeDashboard() : openDashboard());
  byId("see-offer").onclick = openPath;
  byId("dismiss-offer").onclick = () => {
    conversation.composer.focus();
    markPathSeen();
  };
}

export const openPath = () => openDashboard("path");
export const closeDashboard = () => panel?.close();
export const refreshDashboard = () => panel?.refresh();

export function showOffer(offered) {
  byId("path-offer").hidden = !offered || offerAnswered;
}

export function markPathSeen() {
  offerAnswered = true;
  showOffer(false);
  // If this fails, the offer comes back on the next visit and nothing is lost.
  patch("me/path", { seen: true }).catch(() => null);
}

async function openDashboard(tab) {
  try {
    panel = await (loading ??= load());
  } catch {
    // A browser remembers that a module failed, so only a reload tries again.
    return showTrouble(phrase("no-dashboard"));
  }
  if (!byId("chat").hidden) panel.open(tab); // a lock may have come meanwhile
}

async function load() {
  const styles = [...copyOf("dashboard-styles").children].map(
    (link) => new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror }))),
  );
  const [{ Panel }] = await Promise.all([import("./dashboard/panel.js"), ...styles]);
  return new Panel((message, fields) => conversation.sendFromButton(message, fields));
}
