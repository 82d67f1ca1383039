// The list says itself what went wrong, as a drawer covers the place where the chat does.

import { byId } from "../interface.js";
import { explain } from "../trouble.js";

export function showListTrouble(text, problem, retry) {
  byId("history-trouble-text").textContent = `${text} ${explain(problem)}`;
  byId("history-retry").hidden = !problem.temporary;
  byId("history-retry").onclick = retry;
  byId("history-trouble").hidden = false;
}

export function clearListTrouble() {
  if (document.activeElement === byId("history-retry")) byId("history-search").focus();
  byId("history-trouble").hidden = true;
}
