// What stands around a reply: the kind of help that it is, how an answer was marked, and what to do next.

import { openPath } from "./dashboard.js";
import { copyOf, phrase } from "./interface.js";
import { masteryBar } from "./mastery.js";

const HOLDING_BACK = ["hints", "socratic", "challenge"];

/** Empty for a plain explanation. */
export function kindOfHelp({ scaffold, help_level: helpLevel }) {
  if (helpLevel) return phrase(`graded-${helpLevel}`);
  return scaffold && scaffold !== "direct" ? phrase(`scaffold-${scaffold}`) : "";
}

/** A sign for the reply's opening words, which say the same. */
export function verdictOn({ correct, score }) {
  const sign = copyOf("verdict");
  sign.classList.toggle("right", correct);
  sign.firstElementChild.setAttribute("href", correct ? "#icon-done" : score > 0 ? "#icon-partly" : "#icon-close");
  return sign;
}

export function movementIn({ concept, mastery, mastery_before: before }) {
  return concept && mastery !== null ? [masteryBar(phrase("mastery-of", concept), mastery, before)] : [];
}

/** What a button says for the student. It is in the answer's language, so that the conversation stays in it. */
export function followUp(name, { language }) {
  const words = document.querySelector(`template[lang="${language}"]`)?.content.querySelector(`[value="say-${name}"]`);
  return words?.textContent ?? phrase(`say-${name}`);
}

/** The buttons under a reply. Each sends a message for the student, but for the one that opens the path. */
export function nextSteps(turn, send) {
  const { offer, path, scaffold, help_level: helpLevel } = turn;
  const button = (words, onclick) => Object.assign(copyOf("step"), { textContent: words, onclick });
  const step = (words, fields) => button(words, () => send(words, fields));
  const ask = (name, fields) => button(phrase(name), () => send(followUp(name, turn), fields));
  const holdsBack = !helpLevel && HOLDING_BACK.includes(scaffold);
  const steps = [];
  if (holdsBack) steps.push(step(phrase("just-explain")));
  // A quotation cannot be put more simply, and a reply that only asks has explained nothing yet.
  if (turn.explains && !turn.degraded && scaffold !== "socratic") steps.push(ask("simpler"));
  if (turn.explains) steps.push(ask("example"));
  if (offer) {
    const words = phrase(`offer-${offer.kind}`, { concept: offer.concept?.name });
    steps.push(step(words, { practise: { concept: offer.concept?.id } }));
  } else if (turn.explains && turn.citations.length && !helpLevel && !holdsBack) {
    steps.push(ask("quiz-me", turn.concept ? { practise: { concept: turn.concept } } : undefined));
  }
  if (path) steps.push(button(phrase("open-path"), openPath));
  return steps;
}
