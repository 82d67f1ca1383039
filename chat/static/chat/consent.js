// Asking whether the tutor may read the student's Moodle records, on sites that need their agreement.

import { put } from "./api.js";
import { announce, byId, phrase, setText } from "./interface.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

export class Consent {
  #state = { asked: false, records: null };
  #wanted = null; // whether the student opened or shut the card; until then, it shows while unanswered
  #answers = byId("consent").querySelectorAll("button");
  #changed;

  /** `changed()` is called once a choice is saved. */
  constructor(changed) {
    this.#changed = changed;
    byId("privacy").onclick = () => {
      this.#wanted = byId("consent").hidden;
      this.show(this.#state);
      if (this.#wanted) byId("consent").focus();
    };
    for (const button of this.#answers) button.onclick = () => this.#answer(button.value === "true");
  }

  show(state) {
    const { asked, records } = (this.#state = state);
    const open = asked && (this.#wanted ?? records === null);
    byId("privacy").hidden = !asked;
    byId("privacy").setAttribute("aria-expanded", open);
    byId("consent").hidden = !open;
    setText(byId("consent-state"), records === null ? "" : wordsFor(records));
  }

  async #answer(records) {
    try {
      const state = await put("me/consent", { records });
      this.#wanted = false;
      this.show(state);
      byId("privacy").focus();
      announce(wordsFor(records));
      this.#changed();
    } catch (problem) {
      showTrouble(`${phrase("not-chosen")} ${explain(problem)}`);
    }
    recheck();
  }
}

const wordsFor = (records) => (records ? phrase("records-allowed") : phrase("records-declined"));
