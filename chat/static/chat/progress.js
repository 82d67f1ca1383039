// Mastery per concept: what is due for review, what is under way, and what is not started.

import { byId, copyOf, phrase } from "./interface.js";
import { masteryBar } from "./mastery.js";

const groupOf = ({ due, mastery }) => (due ? "to-review" : mastery === null ? "not-started" : "under-way");

export function showProgress({ concepts }, send) {
  byId("no-concepts").hidden = Boolean(concepts.length);
  byId("about-mastery").hidden = !concepts.length;
  const practisableFirst = [...concepts].sort((one, other) => other.can_practise - one.can_practise);
  for (const list of byId("progress").querySelectorAll("ul")) {
    const members = practisableFirst.filter((concept) => groupOf(concept) === list.id);
    list.replaceChildren(...members.map((concept) => rowFor(concept, send)));
    list.parentElement.hidden = !members.length;
  }
}

function rowFor(concept, send) {
  const row = copyOf("standing");
  const bar = masteryBar(concept.name, concept.mastery);
  row.prepend(bar);
  row.querySelector(".evidence").textContent = evidenceFor(concept);
  const button = row.querySelector("button");
  button.hidden = !concept.can_practise;
  button.ariaLabel = phrase("practise", { concept: concept.name });
  button.onclick = () => send(button.ariaLabel, { practise: { concept: concept.id } });
  return row;
}

function evidenceFor({ answers: count, established, scaffold }) {
  if (!count) return "";
  const answers = count === 1 ? phrase("one-answer") : phrase("answers", { count });
  if (!established) return `${answers} · ${phrase("early-estimate")}`;
  return scaffold && scaffold !== "direct" ? `${answers} · ${phrase(`scaffold-${scaffold}`)}` : answers;
}
