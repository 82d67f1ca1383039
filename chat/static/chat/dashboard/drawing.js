// What the tabs share: drawing again under the student's hands, links and durations.

import { aimLink } from "../host.js";
import { byId, language } from "../interface.js";

const NO_BREAK = "\u00a0";

const drawn = new WeakMap();

/** Call `draw` unless `part` already shows `facts`. The scroll stays, and the focus returns to the same id. */
export function redraw(part, facts, draw) {
  const json = JSON.stringify(facts);
  if (drawn.get(part) === json) return;
  drawn.set(part, json);
  const tabPanel = part.closest("[role=tabpanel]");
  const { scrollTop } = tabPanel;
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const top = focused?.getBoundingClientRect().top;
  draw();
  tabPanel.scrollTop = scrollTop;
  if (!focused) return;
  const successor = [focused, byId(focused.id)].find((each) => each?.getClientRects().length);
  (successor ?? tabPanel).focus({ preventScroll: true });
  if (successor) tabPanel.scrollTop += successor.getBoundingClientRect().top - top;
}

/** Empty text hides the element. */
export function fill(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

/** Without a web address, the link is plain text. */
export function fillLink(link, text, url) {
  link.textContent = text;
  if (!/^(https?:\/\/|\/(?![/\\]))/i.test(url)) return;
  link.href = url;
  aimLink(link);
}

export function duration(minutes) {
  const whole = Math.max(1, Math.round(minutes));
  const parts = Object.entries({ hour: Math.floor(whole / 60), minute: whole % 60 }).filter(([, count]) => count);
  return parts.map(([unit, count]) => count.toLocaleString(language(), { style: "unit", unit })).join(" ").replaceAll(" ", NO_BREAK);
}

export const dotted = (...parts) => parts.filter(Boolean).join(`${NO_BREAK}· `);

export const namesOf = (concepts) => concepts.map(({ name }) => name).join(", ");
