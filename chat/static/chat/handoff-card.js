// One hand-off in the conversation, with the teachers' replies.

import { byId, copyOf, language, phrase } from "./interface.js";
import { proseOf } from "./prose.js";

const MARGIN_OF_SIGHT = "-40px 0px"; // a reply that only peeks over an edge has not been seen

function showTime(element, moment) {
  element.dateTime = moment;
  element.textContent = new Date(moment).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
}

function stateOf(handoff, isLatest) {
  if (handoff.withdrawn_at) return "withdrawn";
  if (!isLatest) return "followed";
  if (handoff.replies.length) return "answered";
  return handoff.closed ? "closed" : "waiting";
}

export class HandoffCard {
  element = copyOf("handoff-card");
  #replies = new Map(); // elements by id
  #unread = new Map(); // ids by element
  #seen = new Set();
  #sight;
  #read;

  /** `read(id)` is called when an unread reply has come into sight. */
  constructor({ answer, withdraw, read }) {
    this.#read = read;
    this.#part("answer").onclick = answer;
    this.#part("withdraw").onclick = withdraw;
    this.element.ariaLabel = phrase("handoff-sent");
    this.#sight = new IntersectionObserver((entries) => entries.forEach((entry) => this.#sighted(entry)), {
      root: byId("scroller"),
      rootMargin: MARGIN_OF_SIGHT,
    });
  }

  #part(name) {
    return this.element.querySelector(`.handoff-${name}`);
  }

  get firstUnread() {
    return this.#unread.keys().next().value;
  }

  /** Returns the words of any unread replies that are new to the page. */
  show(handoff, isLatest) {
    const state = stateOf(handoff, isLatest);
    showTime(this.element.querySelector("time"), handoff.consented_at);
    if (!this.#part("note").hasChildNodes()) this.#part("note").textContent = handoff.note;
    if (!this.#part("support").hasChildNodes()) this.#part("support").append(proseOf(handoff.support_html));
    this.#part("state").textContent = phrase(`handoff-${state}`);
    this.#part("answer").hidden = state !== "answered";
    this.#part("withdraw").hidden = state === "withdrawn";
    const fresh = handoff.replies.filter((reply) => !this.#replies.has(reply.id));
    for (const reply of fresh) this.#add(reply);
    for (const reply of handoff.replies) this.#awaitReading(reply);
    return fresh.flatMap((reply) => (reply.read_at ? [] : this.#replies.get(reply.id).innerText)).join("\n");
  }

  remove() {
    this.#sight.disconnect();
    this.element.remove();
  }

  #add(reply) {
    const element = copyOf("teacher-reply");
    const { author } = reply;
    element.querySelector("h3").textContent = author ? phrase("teacher-named", { name: author }) : phrase("teacher-unnamed");
    element.querySelector(".teacher-initial").dataset.initial = [...(author ?? "?")][0];
    showTime(element.querySelector("time"), reply.created_at);
    element.querySelector(".prose").append(proseOf(reply.html));
    this.#replies.set(reply.id, element);
    this.#part("replies").append(element);
  }

  #awaitReading({ id, read_at: readAt }) {
    const element = this.#replies.get(id);
    this.#sight.unobserve(element);
    if (readAt) return this.#unread.delete(element);
    if (this.#seen.has(id)) return this.#read(id);
    this.#unread.set(element, id);
    this.#sight.observe(element);
  }

  #sighted({ target, isIntersecting }) {
    const id = this.#unread.get(target);
    if (!id || !isIntersecting || document.hidden) return;
    this.#seen.add(id);
    this.#unread.delete(target);
    this.#read(id);
  }
}
