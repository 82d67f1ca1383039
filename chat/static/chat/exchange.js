// One message and its answer on the page.

import { get } from "./api.js";
import { showAttached } from "./attachments.js";
import { showCitations, withReferences } from "./citations.js";
import { copyOnClick } from "./clipboard.js";
import { followUp, kindOfHelp, movementIn, nextSteps, verdictOn } from "./coaching.js";
import { Exercise } from "./exercise.js";
import { announce, copyOf, phrase } from "./interface.js";
import { proseOf } from "./prose.js";
import { Rating } from "./rating.js";

const SPOKEN = ".degraded, .help, .reply, .stopped, .stem, .hint";
const PATIENCE_MS = 30_000;

export class Exchange {
  element = copyOf("exchange");
  #written = []; // the markup of each block of the reply so far
  #exercise = null;
  #send;

  /** `send(message, fields)` adds a turn to the conversation. */
  constructor({ id, message, attachments, controls }, send) {
    this.#send = send;
    this.element.id = id;
    showAttached(attachments, this.#part("files"));
    this.#part("question").textContent = message;
    const files = attachments.length ? { attachments: attachments.map((file) => file.id) } : null;
    this.#part("again").onclick = () => send(message, files ? { ...controls, ...files } : controls);
    setTimeout(() => (this.#part("slow").hidden = !this.isOpen), PATIENCE_MS);
  }

  #part(name) {
    return this.element.querySelector(`:is(.exchange, .answer, .actions) > .${name}`);
  }

  showProgress({ status, progress }) {
    this.#write(progress?.html ?? "");
    this.#part("activity").textContent = phrase(progress?.stage ? `stage-${progress.stage}` : status);
  }

  showReconnecting() {
    const text = phrase("reconnecting");
    if (this.#part("activity").textContent !== text) announce(text);
    this.#part("activity").textContent = text;
  }

  /** Blocks that have not changed stay in place, with whatever the student has selected in them. */
  #write(html) {
    const blocks = [...proseOf(html).children];
    const markup = blocks.map((block) => block.outerHTML);
    const changed = markup.findIndex((each, place) => each !== this.#written[place]);
    const kept = changed < 0 ? markup.length : changed;
    for (const block of [...this.#part("reply").children].slice(kept)) block.remove();
    this.#part("reply").append(...blocks.slice(kept));
    this.#written = markup;
  }

  get isOpen() {
    return !this.#part("activity").hidden;
  }

  stopActivity() {
    this.#part("activity").hidden = this.#part("slow").hidden = true;
  }

  finish(turn) {
    const answered = turn.status === "done";
    const stopped = turn.status === "cancelled";
    const isPractice = turn.intent === "practice";
    const html = turn.exercise || turn.result ? turn.lead_html : turn.reply_html;
    this.stopActivity();
    this.#part("reply").replaceChildren(turn.reply || stopped ? proseOf(html) : phrase("no-answer"));
    this.#part("stopped").hidden = !stopped;
    if (turn.language) this.#part("reply").lang = turn.language;
    this.#part("degraded").hidden = !turn.degraded || isPractice;
    showCitations(turn.citations, this.#part("citations"), this.#part("reply"));
    // A question's scaffold only sets how hard it is.
    if (answered) this.#coach(isPractice ? { ...turn, scaffold: null } : turn);
    this.#part("actions").hidden = !(answered || (stopped && turn.reply)) || isPractice;
    this.#part("again").hidden = answered;
    copyOnClick(this.#part("copy"), withReferences(turn));
    for (const button of this.element.querySelectorAll(".thumb, .ask-why")) button.hidden = !answered;
    if (answered) new Rating(turn, this.#part("actions"));
    this.#part("another-way").hidden = !turn.explains;
    this.#part("another-way").onclick = () => this.#send(followUp("another-way", turn));
    this.#offerWhy(turn.why);
  }

  #offerWhy(sentence) {
    const [button, why] = [this.#part("ask-why"), this.#part("why")];
    why.textContent = sentence;
    button.onclick = () => {
      why.hidden = !why.hidden;
      button.setAttribute("aria-expanded", !why.hidden);
      if (!why.hidden) why.scrollIntoView({ block: "nearest" });
    };
  }

  #coach(turn) {
    this.#part("help").lastElementChild.textContent = kindOfHelp(turn);
    this.#part("help").hidden = !kindOfHelp(turn);
    this.#part("next").append(...nextSteps(turn, this.#send));
    if (turn.result) {
      this.#part("reply").before(verdictOn(turn.result));
      this.#part("movement").append(...movementIn(turn.result));
    }
    if (turn.exercise) {
      this.#exercise = new Exercise(turn.exercise, this.#send);
      this.#part("practice").append(this.#exercise.element);
    }
  }

  /** The form of the open exercise with this id, if it was posed here. */
  openExercise(id) {
    return this.#exercise?.isOpen && this.#exercise.id === id ? this.#exercise : null;
  }

  /** After a hint, the question comes down with whatever was entered in it. */
  repeat(exercise) {
    this.#part("practice").append(exercise.element);
  }

  /** Any later turn may have answered, skipped or replaced this exercise, and only the server knows. */
  async refreshExercise() {
    if (!this.#exercise?.isOpen) return;
    // If this fails, the form stays, and the server replies to a late answer.
    const turn = await get(`turns/${this.element.id}`).catch(() => null);
    if (turn) this.#exercise.show(turn.exercise ?? { state: "expired" });
  }

  focusNextStep() {
    this.element.querySelector(".fields:enabled :is(input, select), .next button")?.focus({ preventScroll: true });
  }

  /** Once and whole: a live transcript would be read again at each reset and at the end. */
  readAloud() {
    const shown = [...this.element.querySelectorAll(SPOKEN)].filter((part) => !part.hidden);
    announce(shown.map((part) => part.innerText).join("\n"));
  }
}
