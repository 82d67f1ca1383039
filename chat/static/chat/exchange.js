// One message and its answer on the page.

import { get, post } from "./api.js";
import { showAttached } from "./attachments.js";
import { showCitations, withReferences } from "./citations.js";
import { copyOnClick } from "./clipboard.js";
import { kindOfHelp, movementIn, nextSteps, verdictOn } from "./coaching.js";
import { Exercise } from "./exercise.js";
import { announce, copyOf, phrase } from "./interface.js";
import { proseOf } from "./prose.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

const SPOKEN = ".degraded, .help, .reply, .stem, .hint";

export class Exchange {
  element = copyOf("exchange");
  #ratings = Promise.resolve();
  #exercise = null;
  #send;

  /** `send(message, fields)` adds a turn to the conversation; `fields` are those that this one was sent with. */
  constructor({ id, message, attachments }, send, fields) {
    this.#send = send;
    this.element.id = id;
    showAttached(attachments, this.#part("files"));
    this.#part("question").textContent = message;
    const files = attachments.length ? { attachments: attachments.map((file) => file.id) } : fields;
    this.#part("again").onclick = () => send(message, files);
  }

  #part(name) {
    return this.element.querySelector(`:is(.exchange, .answer, .actions) > .${name}`);
  }

  /** `state` is queued, running or reconnecting. */
  showActivity(state) {
    const text = phrase(state === "running" && this.#part("reply").hasChildNodes() ? "writing" : state);
    if (state === "reconnecting" && this.#part("activity").textContent !== text) announce(text);
    this.#part("activity").textContent = text;
  }

  addParagraph(html) {
    this.#part("reply").append(proseOf(html));
    this.showActivity("running");
  }

  dropParagraphs() {
    this.#part("reply").replaceChildren();
    this.showActivity("running");
  }

  stopActivity() {
    this.#part("activity").hidden = true;
  }

  finish(turn) {
    const answered = turn.status === "done";
    const isPractice = turn.intent === "practice";
    const html = turn.exercise || turn.result ? turn.lead_html : turn.reply_html;
    this.stopActivity();
    this.#part("reply").replaceChildren(turn.reply ? proseOf(html) : phrase("no-answer"));
    if (turn.language) this.#part("reply").lang = turn.language;
    this.#part("degraded").hidden = !turn.degraded || isPractice;
    showCitations(turn.citations, this.#part("citations"), this.#part("reply"));
    // A question's scaffold only sets how hard it is.
    if (answered) this.#coach(isPractice ? { ...turn, scaffold: null } : turn);
    this.#part("actions").hidden = !answered || isPractice;
    this.#part("again").hidden = answered;
    copyOnClick(this.#part("copy"), withReferences(turn));
    this.#showRating(turn.helpful);
    for (const thumb of this.element.querySelectorAll(".thumb")) {
      // One after another, so that the last click is the one that stays.
      thumb.onclick = () => (this.#ratings = this.#ratings.then(() => this.#rate(turn, thumb.value === "true")));
    }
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

  async #rate(turn, helpful) {
    try {
      await post(`turns/${turn.id}/feedback`, { helpful });
      this.#showRating(helpful);
    } catch (problem) {
      showTrouble(`${phrase("not-rated")} ${explain(problem)}`);
      recheck();
    }
  }

  #showRating(helpful) {
    for (const thumb of this.element.querySelectorAll(".thumb")) {
      thumb.setAttribute("aria-pressed", thumb.value === String(helpful));
    }
  }
}
