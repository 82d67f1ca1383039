// “Ask my teacher”: the cards among the exchanges, and the news of a reply.

import { get, remove, request } from "./api.js";
import { HandoffCard } from "./handoff-card.js";
import { HandoffSheet } from "./handoff-sheet.js";
import { byId, copyOf, phrase, setText } from "./interface.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

const NOTHING = { handoffs: [], messages: 0, files: [], offer_after: null };
const tell = (text) => setText(byId("teacher-news"), text);

export class Handoff {
  #conversation;
  #sheet;
  #teacher = { available: false, unread: [] };
  #cards = new Map();
  #loads = Promise.resolve();
  #failed = false;
  #opening = copyOf("handoff-opening"); // for cards that come before any exchange
  #offer = copyOf("teacher-offer");

  constructor(conversation, storage) {
    this.#conversation = conversation;
    this.#sheet = new HandoffSheet(conversation, storage, (handoff) => this.#sent(handoff));
    byId("exchanges").before(this.#opening);
    byId("ask-teacher").hidden = false;
    byId("ask-teacher").onclick = this.#offer.querySelector("button").onclick = () => this.#ask();
    byId("read-reply").onclick = () => this.#goToReply().catch((problem) => showTrouble(explain(problem)));
    conversation.addEventListener("opened", () => this.#opened());
    conversation.addEventListener("turn", () => this.#refresh());
    document.addEventListener("gate", () => byId("take-back").close());
    const isNewRating = ({ target, oldValue }) => target.matches(".thumb") && oldValue !== null;
    new MutationObserver((changes) => changes.some(isNewRating) && this.#refresh()).observe(byId("exchanges"), {
      subtree: true,
      attributeFilter: ["aria-pressed"],
      attributeOldValue: true,
    });
  }

  show(me) {
    this.#teacher = me.teacher;
    this.#sheet.show(me);
    if (byId("chat").hidden) return; // the conversation is about to be opened
    if (this.#cards.size || this.#failed || this.#hasUnreadHere) this.#refresh();
    else this.#showBanner();
  }

  get #hasUnreadHere() {
    return this.#teacher.unread.includes(this.#conversation.id);
  }

  get #firstUnread() {
    return [...this.#cards.values()].map((card) => card.firstUnread).find(Boolean);
  }

  #opened() {
    for (const card of this.#cards.values()) card.remove();
    this.#cards.clear();
    this.#offer.remove();
    this.#sheet.showShared(this.#conversation.id ? null : NOTHING);
    this.#refresh();
  }

  #ask() {
    this.#sheet.open();
    this.#refresh();
  }

  /** One after another, so that the latest answer is the one that stays. */
  #refresh() {
    return (this.#loads = this.#loads.then(() => this.#load()).catch(reportError));
  }

  async #load() {
    const { id } = this.#conversation;
    const state = id ? await get(`conversations/${id}/handoffs`).catch(() => null) : NOTHING;
    if (id !== this.#conversation.id) return;
    this.#failed = !state; // the next check tries again
    if (state) {
      this.#sheet.showShared(state);
      this.#showCards(state.handoffs);
      this.#showOffer(this.#teacher.available && byId(state.offer_after));
    }
    this.#showBanner();
  }

  /** A card goes inside the exchange that it follows, so that `#exchanges` holds nothing but turns. */
  #showCards(handoffs) {
    const latest = handoffs.findLast((handoff) => !handoff.withdrawn_at);
    for (const handoff of handoffs) {
      const card = this.#cards.get(handoff.id) ?? this.#addCard(handoff.id);
      const place = byId(handoff.after_turn) ?? this.#opening;
      if (card.element.parentElement !== place) place.append(card.element);
      const news = card.show(handoff, handoff === latest);
      if (news) tell(news);
    }
  }

  #addCard(id) {
    const card = new HandoffCard({
      answer: () => this.#ask(),
      withdraw: () => this.#confirmWithdrawal(id),
      read: (reply) => this.#read(id, reply),
    });
    this.#cards.set(id, card);
    return card;
  }

  #showOffer(exchange) {
    if (!exchange) this.#offer.remove();
    else if (this.#offer.parentElement !== exchange) exchange.append(this.#offer);
  }

  #showBanner() {
    const here = this.#firstUnread || (this.#failed && this.#hasUnreadHere);
    const wanted = Boolean(here) || this.#teacher.unread.some((id) => id !== this.#conversation.id);
    const banner = byId("teacher-replied");
    const text = phrase(here ? "replied-here" : "replied-elsewhere");
    if (wanted && !here && banner.hidden) tell(text);
    if (!wanted && banner.contains(document.activeElement)) this.#conversation.composer.focus();
    setText(byId("teacher-replied-text"), text);
    banner.hidden = !wanted;
  }

  async #goToReply() {
    const elsewhere = this.#teacher.unread.find((id) => id !== this.#conversation.id);
    if (!this.#firstUnread && elsewhere) await this.#conversation.open(elsewhere);
    else if (!this.#firstUnread) this.#refresh();
    // Opening starts a load too. After a second one, the reply would already count as read.
    if (!this.#firstUnread) await this.#loads;
    if (this.#failed) showTrouble(`${phrase("handoffs-not-loaded")} ${phrase("unreachable")}`);
    this.#bringIntoSight(this.#firstUnread);
  }

  #bringIntoSight(element) {
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  async #sent(handoff) {
    if (!this.#conversation.id) await this.#conversation.open(handoff.conversation);
    await this.#refresh();
    this.#bringIntoSight(this.#cards.get(handoff.id)?.element);
    tell(phrase("handoff-sent"));
  }

  /** If the server does not hear of it, the reply stays unread there, and the next check reports it again. */
  async #read(id, reply) {
    this.#showBanner();
    await request(`handoffs/${id}`, { method: "PATCH", json: { read: reply } }).then(recheck, () => {});
  }

  #confirmWithdrawal(id) {
    byId("take-back-confirm").onclick = () => this.#withdraw(id);
    byId("take-back").showModal();
  }

  async #withdraw(id) {
    try {
      await remove(`handoffs/${id}`);
      this.#cards.get(id)?.element.focus({ preventScroll: true });
      await this.#refresh();
      tell(phrase("handoff-withdrawn"));
    } catch (problem) {
      const retry = problem.temporary ? () => this.#confirmWithdrawal(id) : null;
      showTrouble(`${phrase("not-withdrawn")} ${explain(problem)}`, { retry });
      recheck();
    }
  }
}
