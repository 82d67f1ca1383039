// The controls for each kind of exercise. `read` gives the answer for the API and the same in words, or null.
// `draft` gives whatever is entered so far, in the form that `write` takes.

import { copyOf } from "./interface.js";
import { proseOf } from "./prose.js";

export function controlsFor(exercise) {
  if (exercise.kind === "matching") return matching(exercise);
  return exercise.options.length ? choices(exercise) : field(exercise);
}

function choices({ options, multiple }) {
  const element = copyOf("options");
  element.querySelector(".how").hidden = !multiple;
  const inputs = options.map((option) => {
    const row = rowFor("option", option);
    element.append(row);
    return Object.assign(row.querySelector("input"), { type: multiple ? "checkbox" : "radio" });
  });
  const ticked = () => options.filter((_, index) => inputs[index].checked);
  return {
    element,
    missing: "choose-first",
    draft: () => ({ options: ticked().map(({ id }) => id) }),
    read() {
      return ticked().length ? { answer: this.draft(), words: ticked().map(inWords).join("\n") } : null;
    },
    write(chosen) {
      options.forEach(({ id }, index) => (inputs[index].checked = Boolean(chosen?.options?.includes(id))));
    },
  };
}

/** A number is typed as text too: a number field refuses a decimal comma, a fraction and a unit. */
function field({ kind }) {
  const element = copyOf(kind === "numerical" ? "number-field" : "text-field");
  const input = element.querySelector("input");
  return {
    element,
    missing: "type-first",
    draft: () => ({ text: input.value }),
    read: () => (input.value.trim() ? { answer: { text: input.value }, words: input.value.trim() } : null),
    write: (chosen) => (input.value = chosen?.text ?? ""),
  };
}

function matching({ prompts, options }) {
  const element = copyOf("pairs");
  // A select holds one short line of text, so other options are also listed in full.
  if (options.some(needsRoom)) element.append(...options.map((option) => rowFor("listed", option)));
  const selects = prompts.map((prompt) => {
    const row = rowFor("pair", prompt);
    element.append(row);
    row.querySelector("select").append(...options.map((option) => new Option(inWords(option), option.id)));
    return row.querySelector("select");
  });
  return {
    element,
    missing: "match-first",
    draft: () => ({ pairs: Object.fromEntries(prompts.map(({ id }, index) => [id, selects[index].value])) }),
    read() {
      if (selects.some((select) => !select.value)) return null;
      const lines = prompts.map((prompt, index) => `${inWords(prompt)} → ${selects[index].selectedOptions[0].text}`);
      return { answer: this.draft(), words: lines.join("\n") };
    },
    write: (chosen) => prompts.forEach(({ id }, index) => (selects[index].value = chosen?.pairs?.[id] ?? "")),
  };
}

function rowFor(template, { label, html }) {
  const row = copyOf(template);
  row.querySelector(".letter").textContent = label;
  row.querySelector(".prose").append(proseOf(html));
  return row;
}

const FITS_A_SELECT = 28; // characters, on a phone
const hasFormula = ({ html }) => Boolean(proseOf(html).querySelector("math"));
const needsRoom = (option) => hasFormula(option) || proseOf(option.html).textContent.trim().length > FITS_A_SELECT;

function inWords(option) {
  return hasFormula(option) ? option.label : `${option.label}) ${proseOf(option.html).textContent.trim()}`;
}
