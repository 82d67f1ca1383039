// The concept map's drawing, and moving about in it. It is one stop for Tab; the arrow keys do the rest.

import { byId, copyOf, phrase } from "../interface.js";
import { percent } from "../mastery.js";
import { dotted, redraw } from "./drawing.js";
import { layOut } from "./layout.js";

const LINE = 14;
const MOST_LINES = 3;
const PADDING = 8;
const BAR = 10;
const BOLD = 1.15; // how much wider a heading's letters are
const SQUEEZE = 1.2; // a word this much too wide is narrowed rather than cut

const ruler = document.createElement("canvas").getContext("2d");

export class ConceptMap {
  #svg = byId("map");
  #concepts = [];
  #boxes = [];
  #chosen = null;
  #current = null; // the concept at which Tab stops

  constructor(choose) {
    this.#svg.onclick = ({ target }) => target.closest(".node") && choose(this.#boxAt(target).concept.id);
    this.#svg.addEventListener("keydown", (event) => {
      const box = this.#boxAt(event.target);
      const neighbour = this.#neighbour(box, event.key);
      if (neighbour) this.focus(neighbour.concept.id);
      else if (["Enter", " "].includes(event.key)) choose(box.concept.id);
      else return;
      event.preventDefault();
    });
    // Drawing changes the height, which an observer may not do while it is being told.
    new ResizeObserver(() => requestAnimationFrame(() => this.show(this.#concepts))).observe(this.#svg.parentElement);
  }

  show(concepts) {
    this.#concepts = concepts;
    // In sixteenths of a rem, so that the map grows with the student's text size.
    const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const width = this.#svg.parentElement.clientWidth / scale;
    if (width) redraw(this.#svg, [concepts, width], () => this.#draw(width));
  }

  choose(id) {
    this.#chosen = id;
    this.#current = id ?? this.#current;
    this.#mark();
    if (byId(`concept-${id}`) === document.activeElement) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  focus(id) {
    this.#current = id;
    this.#mark();
    byId(`concept-${id}`).focus({ preventScroll: true });
    byId(`concept-${id}`).scrollIntoView({ block: "nearest" });
  }

  #draw(width) {
    ruler.font = `12px ${getComputedStyle(this.#svg).fontFamily}`;
    const heightOf = ({ name }, boxWidth) => Math.max(2, linesOf(name, boxWidth).length) * LINE + PADDING + BAR;
    const { boxes, headings, arrows, height } = layOut(this.#concepts, width, heightOf);
    this.#boxes = boxes;
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("map-arrows").replaceChildren(...arrows.map(({ from, to, line }) => shape("path", { d: line, "data-from": from, "data-to": to })));
    byId("map-headings").replaceChildren(...headings.map(({ title, x, y }) => shape("text", { x, y }, shortened(title, (width - 2 * x) / BOLD))));
    byId("map-nodes").replaceChildren(...boxes.map(nodeFor));
    this.#mark();
  }

  #mark() {
    const stop = this.#boxes.find(({ concept }) => concept.id === this.#current) ?? this.#boxes[0];
    for (const box of this.#boxes) {
      const { id } = box.concept;
      set(byId(`concept-${id}`), { tabindex: box === stop ? 0 : -1, "aria-pressed": id === this.#chosen });
    }
    this.#svg.classList.toggle("has-choice", this.#chosen !== null);
    for (const arrow of byId("map-arrows").children) {
      arrow.classList.toggle("lit", Object.values(arrow.dataset).includes(String(this.#chosen)));
    }
  }

  #boxAt(element) {
    return this.#boxes.find(({ concept }) => `concept-${concept.id}` === element.closest(".node").id);
  }

  #neighbour(box, key) {
    const boxes = this.#boxes;
    const apart = (other) => Math.abs(other.column - box.column);
    const nearestIn = (row) => boxes.filter((other) => other.row === row).sort((one, other) => apart(one) - apart(other))[0];
    return {
      ArrowLeft: boxes[boxes.indexOf(box) - 1],
      ArrowRight: boxes[boxes.indexOf(box) + 1],
      ArrowUp: nearestIn(box.row - 1),
      ArrowDown: nearestIn(box.row + 1),
      Home: boxes[0],
      End: boxes.at(-1),
    }[key];
  }
}

function nodeFor({ concept: { id, name, mastery, step }, x, y, width, height }) {
  const node = copyOf("map-node").firstElementChild;
  const part = (selector, attributes) => set(node.querySelector(selector), attributes);
  const started = mastery !== null;
  const standing = started ? phrase("mastery", { now: percent(mastery) }) : phrase("not-started");
  set(node, { id: `concept-${id}`, transform: `translate(${x} ${y})` });
  node.classList.toggle("started", started);
  node.classList.toggle("on-path", Boolean(step));
  part("title").textContent = dotted(name, standing, step && phrase("on-path", { step }));
  part(".ring", { width: width + 6, height: height + 6 });
  part(".box", { width, height });
  part(".groove", { y: height - BAR, width: width - 2 * PADDING });
  part(".level", { y: height - BAR, width: (width - 2 * PADDING) * (mastery ?? 0) });
  part(".pin", { transform: `translate(${width - 3} 1)` }).querySelector("text").textContent = step || "";
  const lines = linesOf(name, width);
  const top = (height - (started ? BAR : 0) - lines.length * LINE) / 2 + 11;
  part(".name").append(...lines.map((line, index) => shape("text", { x: width / 2, y: top + index * LINE, ...squeezed(line, width) }, line)));
  return node;
}

/** SVG does not wrap text. */
function linesOf(name, boxWidth) {
  const room = boxWidth - PADDING;
  const lines = [];
  for (const word of name.split(/(?<=[\s-])/)) {
    const fits = lines.length && ruler.measureText((lines.at(-1) + word).trim()).width <= room;
    if (fits || lines.length === MOST_LINES) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => shortened(line.trim(), room * SQUEEZE));
}

function squeezed(line, boxWidth) {
  const textLength = boxWidth - PADDING;
  return ruler.measureText(line).width > textLength ? { textLength, lengthAdjust: "spacingAndGlyphs" } : {};
}

function shortened(text, room) {
  if (ruler.measureText(text).width <= room) return text;
  const letters = Array.from(text);
  while (letters.length && ruler.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

function set(element, attributes = {}) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function shape(name, attributes, textContent = "") {
  return Object.assign(set(document.createElementNS(byId("map").namespaceURI, name), attributes), { textContent });
}
