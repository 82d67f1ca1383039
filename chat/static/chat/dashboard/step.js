// One step of the path, with its tick and the tutor's aids.

import { copyOf, phrase } from "../interface.js";
import { dotted, duration, fill, fillLink } from "./drawing.js";

/** `tick(step, done)` saves a tick, and `ask(message, fields)` adds a turn. */
export function stepRow(step, number, isNext, { ask, tick }) {
  const row = copyOf("path-step");
  const part = (selector) => row.querySelector(selector);
  const identified = (selector, name) => Object.assign(part(selector), { id: `${name}-${step.id}` });
  const done = step.state === "done";
  const portion = step.parts > 1 && phrase("step-part", step);
  const place = step.locator !== step.title && step.locator;

  row.classList.toggle("is-next", isNext);
  row.classList.toggle("is-done", done);
  part(".ordinal").textContent = number;
  Object.assign(identified("input", "tick"), {
    ariaLabel: phrase("tick", { number, title: dotted(step.title, portion) }),
    onchange: ({ target }) => tick(step, target.checked),
  });
  fillLink(identified("a", "link"), step.title, step.url);
  part(".tag-next").hidden = !isNext;
  part(".tag-new").hidden = !step.is_new || done;
  part("small").textContent = dotted(done && phrase(`done-by-${step.done_by}`), duration(step.minutes), portion, place);
  fill(part(".why"), step.reason);

  Object.assign(identified("details", "aids"), { open: isNext, hidden: !step.aids.length });
  identified("summary", "unfold");
  for (const button of row.querySelectorAll("button")) {
    const kind = button.value;
    const message = phrase(`aid-${kind}`, { topic: (kind !== "summary" && step.concept?.name) || step.title });
    button.id = `${kind}-${step.id}`;
    button.hidden = !step.aids.includes(kind);
    button.setAttribute("aria-describedby", part("a").id);
    button.onclick = () => ask(message, { aid: { step: step.id, kind } });
  }
  return row;
}
