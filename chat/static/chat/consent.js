// The notice's choices: three opt-outs and, where the site asks, consent to Moodle records. Each is saved as it is made.

import { get, patch, put } from "./api.js";
import { byId, phrase } from "./interface.js";
import { explain } from "./trouble.js";

export class Choices {
  #switches = [...byId("first-use").querySelectorAll("[role=switch]")];
  #answers = [...byId("consent").querySelectorAll("input")];
  #consent;
  #saving = null;
  #changed;
  #complain;

  /** `changed()` is called once a choice is saved, and `complain(text)` when one is not. */
  constructor(changed, complain) {
    [this.#changed, this.#complain] = [changed, complain];
    for (const input of this.#switches) input.onchange = () => this.#switch(input);
    for (const input of this.#answers) input.onchange = () => this.#answer(input.value === "true");
  }

  /** While the notice is open, the answer on the screen is newer than any that a check brings. */
  show(consent) {
    const isOpen = byId("first-use").open;
    this.#consent = isOpen ? { ...this.#consent, asked: consent.asked } : consent;
    byId("consent").hidden = !(isOpen && consent.asked);
  }

  async open() {
    byId("consent").hidden = !this.#consent.asked;
    this.#showAnswer();
    try {
      const { switches } = await get("me/profile");
      for (const input of this.#switches) Object.assign(input, { checked: switches[input.name], disabled: false });
    } catch (problem) {
      this.#complain(`${explain(problem)} ${phrase("notice-no-choices")}`);
    }
  }

  close() {
    byId("consent").hidden = true;
    for (const input of this.#switches) input.disabled = true;
  }

  focus() {
    this.#switches[0].focus({ preventScroll: true });
    this.#switches[0].closest("section").scrollIntoView();
  }

  /** Tells whether it had to ask. */
  askIfUnanswered() {
    const unanswered = this.#consent.asked && this.#consent.records === null;
    if (unanswered) this.#answers[0].focus();
    return unanswered;
  }

  /** Whether a choice that is still on its way gets there. */
  async saved() {
    return (await this.#saving) ?? true;
  }

  #switch(input) {
    const { name, checked } = input;
    const send = () => patch("me/profile", { switches: { [name]: checked } });
    this.#save(send, () => (input.checked = !checked));
  }

  #answer(records) {
    const send = async () => (this.#consent = await put("me/consent", { records }));
    this.#save(send, () => this.#showAnswer());
  }

  #showAnswer() {
    for (const input of this.#answers) input.checked = input.value === String(this.#consent.records);
  }

  /** One after another, so that the last change is the one that stays. */
  async #save(send, undo) {
    this.#complain("");
    const saving = (this.#saving = this.saved().then(async (earlierWereSaved) => {
      try {
        await send();
        this.#changed();
        return earlierWereSaved;
      } catch (problem) {
        undo();
        this.#complain(`${phrase("not-chosen")} ${explain(problem)}`);
        return false;
      }
    }));
    await saving;
    if (this.#saving === saving) this.#saving = null;
  }
}
