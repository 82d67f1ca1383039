// What stands in place of the chat while it is closed.

import { hosted, tellHost } from "./host.js";
import { byId, phrase, setText } from "./interface.js";
import { markedUp } from "./marks.js";
import { clearTrouble, explain } from "./trouble.js";
import { recheck } from "./watch.js";

export function showGate(problem) {
  const locked = problem.code === "locked";
  const hadFocus = document.hasFocus() && byId("chat").contains(document.activeElement);
  document.dispatchEvent(new Event("gate")); // a modal left open would make the gate inert
  byId("chat").hidden = true;
  byId("gate").hidden = false;
  byId("gate").classList.toggle("locked", locked);
  byId("gate-icon").setAttribute("href", locked ? "#icon-lock" : "#icon-tutor");
  setText(byId("gate-title"), locked ? phrase("paused") : byId("institution").textContent);
  setText(byId("gate-reason"), explain(problem));
  byId("gate-retry").hidden = !problem.temporary;
  byId("gate-retry").onclick = recheck;
  byId("gate-reload").hidden = !hosted || locked || problem.temporary;
  byId("gate-reload").onclick = () => tellHost("reload");
  // Where to find help must not vanish with the chat.
  const support = [...byId("trouble-support").childNodes];
  if (support.length && !byId("trouble").hidden) byId("gate-support").replaceChildren(...support);
  clearTrouble();
  if (hadFocus) byId("gate").focus();
}

export function showSupportAtGate(markdown) {
  byId("gate-support").replaceChildren(...markedUp(markdown));
}

export function hideGate() {
  byId("gate").hidden = true;
  byId("gate-support").replaceChildren();
  byId("chat").hidden = false;
}
