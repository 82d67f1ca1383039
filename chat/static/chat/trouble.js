// Telling the student what went wrong and what to do.

import { Problem } from "./http.js";
import { byId, phrase } from "./interface.js";
import { markedUp } from "./marks.js";

// The API words these for programmers, or never got to word them.
const IN_OUR_WORDS = [
  "no-token",
  "bad-token",
  "unreachable",
  "unknown-conversation",
  "signed-out",
  "no-ticket",
  "moodle-unreachable",
];

export function explain(problem) {
  if (!(problem instanceof Problem)) throw problem;
  if (problem.code === "unreachable" && !navigator.onLine) return phrase("offline");
  return IN_OUR_WORDS.includes(problem.code) ? phrase(problem.code) : problem.message;
}

export function showTrouble(text, { support = "", retry = null } = {}) {
  byId("trouble-text").textContent = text;
  byId("trouble-support").replaceChildren(...markedUp(support));
  byId("trouble-retry").hidden = !retry;
  byId("trouble-retry").onclick = retry;
  byId("trouble").hidden = false;
}

export function clearTrouble() {
  byId("trouble").hidden = true;
}
