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
  return concept && mastery !== null ? [masteryBar(concept.name, mastery, before)] : [];
}

/** The buttons under a reply. Each sends its own words as the student's message, but for the one that opens the path. */
export function nextSteps({ offer, path, scaffold, help_level: helpLevel }, send) {
  const step = (words, fields) => {
    return Object.assign(copyOf("step"), { textContent: words, onclick: () => send(words, fields) });
  };
  const steps = [];
  if (offer) {
    const words = phrase(`offer-${offer.kind}`, { concept: offer.concept?.name });
    steps.push(step(words, { practise: { concept: offer.concept?.id } }));
  }
  if (!helpLevel && HOLDING_BACK.includes(scaffold)) steps.push(step(phrase("just-explain")));
  if (path) steps.push(Object.assign(copyOf("step"), { textContent: phrase("open-path"), onclick: openPath }));
  return steps;
}
