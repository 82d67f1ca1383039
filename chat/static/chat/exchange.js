// One message and its answer on the page.

import { post } from "./api.js";
import { showCitations, withReferences } from "./citations.js";
import { copyOnClick } from "./clipboard.js";
import { announce, copyOf, phrase } from "./interface.js";
import { proseOf } from "./prose.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

export class Exchange {
  element = copyOf("exchange");
  #ratings = Promise.resolve();

  constructor(message, sendAgain) {
    this.#part("question").textContent = message;
    this.#part("again").onclick = sendAgain;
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
    this.stopActivity();
    this.#part("reply").replaceChildren(turn.reply ? proseOf(turn.reply_html) : phrase("no-answer"));
    if (turn.language) this.#part("reply").lang = turn.language;
    this.#part("degraded").hidden = !turn.degraded;
    showCitations(turn.citations, this.#part("citations"), this.#part("reply"));
    this.#part("actions").hidden = !answered;
    this.#part("again").hidden = answered;
    copyOnClick(this.#part("copy"), withReferences(turn));
    this.#showRating(turn.helpful);
    for (const thumb of this.element.querySelectorAll(".thumb")) {
      // One after another, so that the last click is the one that stays.
      thumb.onclick = () => (this.#ratings = this.#ratings.then(() => this.#rate(turn, thumb.value === "true")));
    }
  }

  /** Once and whole: a live transcript would be read again at each reset and at the end. */
  readAloud() {
    const shown = [this.#part("degraded"), this.#part("reply")].filter((part) => !part.hidden);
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
