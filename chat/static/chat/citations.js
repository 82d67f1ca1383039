// An answer's sources: the list under it, and the markers in its text that preview them.

import { aimLink } from "./host.js";
import { copyOf, phrase } from "./interface.js";
import { markedUp } from "./marks.js";
import { previewOn } from "./preview.js";

export function showCitations(citations, list, reply) {
  const items = citations.map(itemFor);
  list.replaceChildren(...items);
  list.hidden = !items.length;
  citations.forEach((citation, index) => linkMarkers(citation, items[index], reply));
}

export function withReferences({ reply, citations }) {
  const entries = citations.map((citation) => `${numberOf(citation) && citation.marker} ${citation.reference}`.trim());
  return [reply, [...new Set(entries)].join("\n")].join("\n\n").trim();
}

function itemFor(citation) {
  const item = copyOf("citation");
  const fill = (name, text) => (item.querySelector(`.${name}`).textContent = text);
  fill("number", numberOf(citation));
  fill("source", citation.source);
  const place = citation.locator === citation.title ? "" : citation.locator;
  const isSimple = !citation.reference || citation.reference === [citation.title, place].filter(Boolean).join(", ");
  fill(isSimple ? "title" : "reference", isSimple ? citation.title : citation.reference);
  fill("locator", isSimple ? place : "");
  item.querySelector(".excerpt").append(...markedUp(citation.excerpt));
  aim(item.querySelector(".in-context"), citation.passage_url);
  aim(item.querySelector(".original"), citation.url === citation.passage_url ? "" : citation.url);
  if (!citation.from_tool) item.querySelector(".outside").remove();
  else showWhereItLeads(item.querySelector(".original"));
  return item;
}

function aim(link, url) {
  if (!/^https?:\/\//i.test(url)) return link.remove();
  link.href = url;
  aimLink(link);
  if (link.target === "_top") link.textContent = phrase("open-in-moodle");
}

/** A stranger chose the address. */
function showWhereItLeads(link) {
  if (link) link.textContent = phrase("open-at", { host: link.hostname });
}

const numberOf = ({ marker }) => /^\[(\d+)\]$/.exec(marker)?.[1] ?? "";

function linkMarkers(citation, item, reply) {
  if (!citation.marker) return;
  const written = ` ${citation.marker}`;
  const texts = document.createTreeWalker(reply, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const at = texts.currentNode.data.indexOf(written);
    if (at < 0 || texts.currentNode.parentElement.closest("code, math, a, button")) continue;
    const marker = texts.currentNode.splitText(at);
    marker.splitText(written.length);
    marker.replaceWith(buttonFor(citation, item));
  }
}

function buttonFor(citation, item) {
  const button = copyOf("marker");
  const number = numberOf(citation);
  // The style sheet draws a number, so that it does not stick to the last word when the text is copied or read aloud.
  if (number) Object.assign(button, { className: "marker number", value: number });
  else button.textContent = ` ${citation.marker}`;
  button.ariaLabel = phrase("source", { number: number || citation.marker, reference: citation.reference });
  previewOn(button, citation, item);
  return button;
}
