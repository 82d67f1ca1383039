// A concept's mastery as a bar and a figure. The numbers are the database's, never a model's.

import { copyOf, language, phrase } from "./interface.js";

const HIGHEST_SHOWN = 0.99; // an estimate is never certain, however it rounds

export const percent = (share) => Math.min(share, HIGHEST_SHOWN).toLocaleString(language(), { style: "percent" });

/** `mastery` is null without evidence. With `before`, the bar moves from there. */
export function masteryBar(name, mastery, before = null) {
  const bar = copyOf("mastery");
  const fill = (part, text) => (bar.querySelector(part).textContent = text);
  fill(".concept", name);
  if (mastery === null) return bar;
  const figures = { now: percent(mastery), before: percent(before ?? mastery) };
  const moved = figures.before !== figures.now;
  fill(".figure", moved ? `${figures.before} → ${figures.now}` : figures.now);
  fill(".unseen", moved ? phrase("mastery-moved", figures) : phrase("mastery", figures));
  bar.classList.toggle("moved", moved);
  bar.style.setProperty("--now", mastery);
  bar.style.setProperty("--before", before ?? mastery);
  return bar;
}
