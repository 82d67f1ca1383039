// What an empty conversation offers to start with, and what a new Moodle page offers to one that is under way.

import { get } from "./api.js";
import { byId, copyOf, phrase } from "./interface.js";
import { keep, recall } from "./storage.js";

const ICONS = { page: "source", graded: "hint", deadline: "due", weak: "progress", review: "retry", topic: "tutor" };

function greeting() {
  const hour = new Date().getHours();
  return phrase(hour < 5 || hour >= 19 ? "good-evening" : hour < 12 ? "good-morning" : "good-afternoon");
}

export class Starters {
  #conversation;
  #page;
  #basis; // the part of `me` that the starters depend on
  #latest = 0;

  constructor(conversation, page) {
    this.#conversation = conversation;
    this.#page = page;
    document.querySelector(".dock").prepend(byId("page-offer"));
    byId("dismiss-page-offer").onclick = () => {
      this.#settleOnPage();
      conversation.composer.focus();
    };
    conversation.addEventListener("opened", () => this.#refresh());
    conversation.addEventListener("turn", () => this.#settleOnPage());
  }

  show(me) {
    byId("with-material").hidden = !me.topics.length;
    byId("without-material").hidden = Boolean(me.topics.length);
    const before = this.#basis;
    this.#basis = JSON.stringify([me.topics, me.has_records, me.consent]);
    // While the chat is hidden, a conversation is about to be opened.
    if (before !== this.#basis && !byId("chat").hidden) this.#refresh();
  }

  async #refresh() {
    const mine = ++this.#latest;
    const isNew = !byId("welcome").hidden;
    byId("page-offer").hidden = true;
    byId("greeting").textContent = greeting();
    if (!isNew && !(this.#page?.module && recall("page") !== this.#page.module)) return;

    const starters = await this.#fetch(true);
    if (mine !== this.#latest) return;
    if (!isNew) return this.#offer(starters?.find(({ kind }) => kind === "page" || kind === "graded"));
    this.#fill(starters ?? []);
    if (!starters?.some(({ kind }) => kind === "due")) return;
    const withDeadline = await this.#fetch(false);
    if (withDeadline && mine === this.#latest) this.#fill(withDeadline);
  }

  /** A student can always type, so a failure is not worth a message. The next check tries again. */
  async #fetch(quick) {
    const query = new URLSearchParams({ quick, module: this.#page?.module ?? "", url: this.#page?.url ?? "" });
    try {
      return (await get(`me/starters?${query}`)).starters;
    } catch {
      this.#basis = null;
      return null;
    }
  }

  /** Cards are rewritten in place, so that none moves or loses the focus. */
  #fill(starters) {
    const list = byId("starters");
    starters.forEach((starter, place) => {
      const card = list.children[place] ?? list.appendChild(copyOf("starter"));
      card.querySelector("use").setAttribute("href", `#icon-${ICONS[starter.kind] ?? starter.kind}`);
      Object.assign(card.querySelector("small"), { id: `reason-${place}`, textContent: starter.reason });
      card.querySelector("button").setAttribute("aria-describedby", `reason-${place}`);
      this.#wire(card.querySelector("button"), starter);
    });
    for (const card of [...list.children].slice(starters.length)) card.remove();
  }

  #offer(starter) {
    if (starter) this.#wire(byId("take-page-offer"), starter);
    byId("page-offer").hidden = !starter;
  }

  #wire(button, { label, message, practise }) {
    button.title = button.querySelector("span").textContent = label;
    button.onclick = () => this.#conversation.sendFromButton(message, practise ? { practise } : undefined);
  }

  /** The page has been talked about, or its offer declined. */
  #settleOnPage() {
    this.#latest += 1;
    keep("page", this.#page?.module ?? null);
    byId("page-offer").hidden = true;
  }
}
