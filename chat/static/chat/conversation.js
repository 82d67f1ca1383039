// The conversation on the page: restoring it, adding to it and leaving it.

import { get, post } from "./api.js";
import { Attachments } from "./attachments.js";
import { Composer } from "./composer.js";
import { refreshDashboard } from "./dashboard.js";
import { Exchange } from "./exchange.js";
import { follow, isOpen } from "./following.js";
import { announce, byId, phrase } from "./interface.js";
import { postTurn } from "./outbox.js";
import { offerJumpToLatest, scrollToExchange } from "./scrolling.js";
import { clearTrouble, explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

const turnsOf = async (id) => (await get(`conversations/${id}`)).turns;

/** The turns of the conversation that this tab had open. */
async function earlierTurns(storage) {
  const id = storage.recall("conversation");
  try {
    return id ? await turnsOf(id) : [];
  } catch (problem) {
    if (problem.status !== 404) throw problem;
    storage.keep("conversation", null);
    return [];
  }
}

/** Emits `opened` when the page holds another conversation or none, and `turn` when one is added or has ended. */
export class Conversation extends EventTarget {
  #storage;
  #page;
  #leaving = new AbortController();
  #answers = Promise.resolve();
  #exchanges = [];
  #sending = false;
  #wanted = null; // the conversation that is being opened

  constructor(storage, page) {
    super();
    this.#storage = storage;
    this.#page = page;
    this.composer = new Composer(storage, {
      send: (message) => this.send(message, undefined, { withFiles: true }),
      stop: () => this.#stop(),
    });
    this.attachments = new Attachments(storage, () => (this.composer.files = this.attachments?.count ?? 0));
    this.composer.files = this.attachments.count;
    offerJumpToLatest();
  }

  /** Null until its first message. */
  get id() {
    return this.#storage.recall("conversation");
  }

  /** Throws a Problem, and then leaves the page as it was. Of two calls at once, the later wins. */
  async open(id) {
    this.#wanted = id;
    const turns = await turnsOf(id);
    if (this.#wanted !== id) return;
    this.#storage.keep("conversation", id);
    this.#show(turns, clearTrouble);
  }

  /** `reveal` is called once the turns are here, because what is hidden can be neither measured nor scrolled. */
  async restore(reveal) {
    this.#show(await earlierTurns(this.#storage), reveal);
  }

  #show(turns, reveal) {
    this.#clear();
    reveal();
    this.composer.fit();
    for (const turn of turns) this.#add(turn);
    this.#scrollToLast("instant");
    this.dispatchEvent(new Event("opened"));
  }

  /** Take the answers off the page. The server lets only one kind through a lock: help for a student in danger. */
  async withdraw(showSupport) {
    const last = this.#exchanges.at(-1)?.element;
    if (!last) return;
    this.#clear();
    const { signal } = this.#leaving;
    const offPage = new Exchange({ message: "", attachments: [] }, null);
    const turn = await follow(last.id, offPage, signal).catch(() => null);
    if (turn && !signal.aborted) showSupport(turn.reply);
  }

  startAfresh() {
    this.#clear();
    this.#storage.keep("conversation", null);
    clearTrouble();
    this.composer.focus();
    this.dispatchEvent(new Event("opened"));
  }

  #clear() {
    this.#wanted = null;
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.#answers = Promise.resolve();
    this.#exchanges = [];
    this.#showWhetherAnswering();
    byId("exchanges").replaceChildren();
    byId("welcome").hidden = false;
    byId("scroller").scrollTo({ top: 0, behavior: "instant" });
    announce("");
  }

  /** `fields` come from a control: an `answer`, what to `practise`, a `plan`, an `aid` or `attachments`. */
  async send(message, fields, { withFiles = false } = {}) {
    if (this.#sending) return;
    this.#sending = this.composer.sending = true;
    clearTrouble();
    const { signal } = this.#leaving;
    try {
      const files = withFiles ? await this.attachments.ready() : [];
      if (signal.aborted || !(message.trim() || files.length)) return;
      const body = { message: message.trim() ? message : phrase("about-file"), conversation: this.id, ...fields };
      if (files.length) body.attachments = files;
      const turn = await postTurn(body, this.#page, this.#storage);
      if (!fields) this.composer.remove(message);
      if (files.length) this.attachments.sent(files);
      if (!signal.aborted) this.#accepted(turn, fields);
    } catch (problem) {
      this.#refused(message, fields, problem);
    } finally {
      this.#sending = this.composer.sending = false;
      recheck();
    }
  }

  /** Whoever follows the turn hears of its end. */
  async #stop() {
    const exchange = this.#exchanges.find((each) => each.isOpen);
    clearTrouble();
    try {
      await post(`turns/${exchange.element.id}/cancel`);
    } catch (problem) {
      showTrouble(`${phrase("not-stopped")} ${explain(problem)}`);
    }
  }

  #showWhetherAnswering() {
    this.composer.answering = this.#exchanges.some((each) => each.isOpen);
  }

  #accepted(turn, fields) {
    this.#storage.keep("conversation", turn.conversation);
    // After a reload, a turn whose confirmation was lost is already on the page.
    if (byId(turn.id)) return;
    const exchange = this.#add(turn, fields);
    if (isOpen(turn)) announce(phrase("running"));
    else this.#arrived(exchange, fields);
    this.#scrollToLast("auto");
    this.dispatchEvent(new Event("turn"));
  }

  #refused(message, fields, problem) {
    if (problem.code === "unknown-conversation") this.startAfresh();
    const held = !fields && this.composer.hold(message);
    const retry = () => (held ? this.composer.submit() : this.sendFromButton(message, fields));
    const answered = fields?.answer && !fields.answer.skip && this.#exchanges.length;
    const kept = held ? phrase("not-sent") : answered ? phrase("answer-kept") : "";
    const text = `${explain(problem)} ${kept}`.trim();
    showTrouble(text, { support: problem.support, retry: problem.temporary || problem.status === 429 ? retry : null });
  }

  /** The button may be about to go, and must not take the keyboard's focus with it. */
  sendFromButton(message, fields) {
    this.composer.focus();
    this.send(message, fields);
  }

  #add(turn, fields) {
    const exchange = new Exchange(turn, this.sendFromButton.bind(this));
    this.#exchanges.push(exchange);
    byId("welcome").hidden = true;
    byId("exchanges").append(exchange.element);
    if (isOpen(turn)) {
      exchange.showProgress(turn);
      // The server answers in order, and a browser allows few connections, so one stream is open at a time.
      const { signal } = this.#leaving;
      this.#answers = this.#answers.then(() => this.#await(turn, exchange, fields, signal));
    } else {
      exchange.finish(turn);
    }
    this.#showWhetherAnswering();
    return exchange;
  }

  async #await(turn, exchange, fields, signal) {
    try {
      const finished = await follow(turn.id, exchange, signal);
      if (signal.aborted) return;
      exchange.finish(finished);
      this.#arrived(exchange, fields);
      if (finished.status !== "done") recheck(); // it may have been free
    } catch (problem) {
      exchange.stopActivity();
      if (signal.aborted) return;
      showTrouble(explain(problem));
      recheck();
    } finally {
      this.#showWhetherAnswering();
    }
  }

  /** A student who is practising with the controls goes on with them; one who types keeps the box. */
  async #arrived(exchange, fields) {
    exchange.readAloud();
    refreshDashboard();
    this.dispatchEvent(new Event("turn"));
    const earlier = this.#exchanges.filter((each) => each !== exchange);
    await Promise.all(earlier.map((each) => each.refreshExercise()));
    const unanswered = earlier.map((each) => each.openExercise(fields?.answer?.exercise)).find(Boolean);
    if (unanswered) exchange.repeat(unanswered);
    if (fields && this.composer.isIdle) exchange.focusNextStep();
  }

  #scrollToLast(behavior) {
    if (this.#exchanges.length) scrollToExchange(this.#exchanges.at(-1).element, behavior);
  }
}
