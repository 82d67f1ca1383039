// The conversation on the page: restoring it, adding to it and leaving it.

import { get, newIdempotencyKey, post } from "./api.js";
import { Composer } from "./composer.js";
import { Exchange } from "./exchange.js";
import { follow, isOpen } from "./following.js";
import { announce, byId, phrase } from "./interface.js";
import { refreshStatus } from "./status.js";
import { clearTrouble, explain, showTrouble } from "./trouble.js";

/** The turns of the conversation that this tab had open. */
export async function earlierTurns(storage) {
  const id = storage.recall("conversation");
  try {
    return id ? (await get(`conversations/${id}`)).turns : [];
  } catch (problem) {
    if (problem.status !== 404) throw problem;
    storage.keep("conversation", null);
    return [];
  }
}

export class Conversation {
  #storage;
  #leaving = new AbortController();
  #answers = Promise.resolve();
  #sending = false;

  constructor(storage, turns) {
    this.#storage = storage;
    this.composer = new Composer(storage, (message) => this.send(message));
    for (const turn of turns) this.#add(turn);
    this.#scrollToLast("instant");
  }

  startAfresh() {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.#answers = Promise.resolve();
    this.#storage.keep("conversation", null);
    byId("exchanges").replaceChildren();
    byId("welcome").hidden = false;
    clearTrouble();
    this.composer.focus();
  }

  async send(message) {
    if (this.#sending) return;
    this.#sending = this.composer.sending = true;
    clearTrouble();
    const { signal } = this.#leaving;
    const body = { message, conversation: this.#storage.recall("conversation") };
    try {
      const turn = await post("turns", body, { "Idempotency-Key": this.#keyFor(body) });
      this.#storage.keep("unconfirmed", null);
      this.composer.remove(message);
      if (!signal.aborted) this.#accepted(turn);
    } catch (problem) {
      this.#refused(message, problem);
    } finally {
      this.#sending = this.composer.sending = false;
      refreshStatus();
    }
  }

  /** The same message keeps its key until it is confirmed, even across a reload, so it is never answered twice. */
  #keyFor(body) {
    const earlier = this.#storage.recall("unconfirmed");
    const key = JSON.stringify(earlier?.body) === JSON.stringify(body) ? earlier.key : newIdempotencyKey();
    this.#storage.keep("unconfirmed", { body, key });
    return key;
  }

  #accepted(turn) {
    this.#storage.keep("conversation", turn.conversation);
    // After a reload, a turn whose confirmation was lost is already on the page.
    if (byId(turn.id)) return;
    const exchange = this.#add(turn);
    if (isOpen(turn)) announce(phrase("running"));
    else exchange.readAloud();
    this.#scrollToLast("auto");
  }

  #refused(message, problem) {
    if (problem.code === "unknown-conversation") this.startAfresh();
    const held = this.composer.hold(message);
    const retry = () => (held ? this.composer.submit() : this.sendFromButton(message));
    const text = held ? `${explain(problem)} ${phrase("not-sent")}` : explain(problem);
    showTrouble(text, { support: problem.support, retry: problem.temporary ? retry : null });
  }

  /** The button may be about to go, and must not take the keyboard's focus with it. */
  sendFromButton(message) {
    this.composer.focus();
    this.send(message);
  }

  #add(turn) {
    const exchange = new Exchange(turn.message, () => this.sendFromButton(turn.message));
    exchange.element.id = turn.id;
    byId("welcome").hidden = true;
    byId("exchanges").append(exchange.element);
    if (isOpen(turn)) {
      exchange.showActivity(turn.status);
      // The server answers in order, and a browser allows few connections, so one stream is open at a time.
      const { signal } = this.#leaving;
      this.#answers = this.#answers.then(() => this.#await(turn, exchange, signal));
    } else {
      exchange.finish(turn);
    }
    return exchange;
  }

  async #await(turn, exchange, signal) {
    try {
      const finished = await follow(turn.id, exchange, signal);
      if (signal.aborted) return;
      exchange.finish(finished);
      exchange.readAloud();
      if (finished.status !== "done") refreshStatus(); // it was free
    } catch (problem) {
      exchange.stopActivity();
      if (!signal.aborted) showTrouble(explain(problem));
    }
  }

  /** The question goes to the top and the answer grows below it, so the text never moves while it is read. */
  #scrollToLast(behavior) {
    const last = byId("exchanges").lastElementChild;
    if (!last) return;
    const scroller = byId("scroller");
    const answerInSight = last.querySelector(".answer").offsetTop - scroller.clientHeight / 2;
    scroller.scrollTo({ top: Math.max(last.offsetTop, answerInSight), behavior });
  }
}
