// Thumbs on an answer. A thumbs-down counts at once, and then asks for a reason.

import { post } from "./api.js";
import { announce, copyOf, phrase } from "./interface.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

export class Rating {
  #form = copyOf("complaint");
  #saving = Promise.resolve();
  #saved;
  #thumbs;
  #turnId;

  constructor({ id, helpful, reason, comment }, actions) {
    this.#turnId = id;
    this.#thumbs = [...actions.querySelectorAll(".thumb")];
    const [up, down] = this.#thumbs;
    const box = this.#form.elements.comment;
    box.value = comment ?? "";
    actions.parentElement.querySelector(".why").after(this.#form);
    this.#show({ helpful, reason, comment });

    const close = () => {
      this.#form.hidden = true;
      down.focus();
    };
    up.onclick = async () => {
      if (await this.#save({ helpful: true, reason: null, comment: null })) this.#form.hidden = true;
    };
    down.onclick = async () => {
      if (!(await this.#save({ helpful: false }))) return;
      this.#form.hidden = false;
      this.#form.scrollIntoView({ block: "nearest" });
      announce(this.#form.querySelector("legend").textContent);
    };
    for (const button of this.#reasons) {
      button.onclick = () => this.#save({ reason: button.value === this.#saved.reason ? null : button.value });
    }
    this.#form.querySelector(".dismiss").onclick = close;
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (!(await this.#save({ comment: box.value }))) return;
      close();
      announce(phrase("rated"));
    };
  }

  get #reasons() {
    return this.#form.querySelectorAll(".reasons button");
  }

  /** One after another, so that the last click is the one that stays. Tells whether it was saved. */
  #save(change) {
    return (this.#saving = this.#saving.then(async () => {
      try {
        const { support, ...saved } = await post(`turns/${this.#turnId}/feedback`, { ...this.#saved, ...change });
        this.#show(saved);
        if (support) showTrouble(phrase("rated"), { support });
        return true;
      } catch (problem) {
        showTrouble(`${phrase("not-rated")} ${explain(problem)}`);
        recheck();
        return false;
      }
    }));
  }

  #show(saved) {
    this.#saved = saved;
    for (const thumb of this.#thumbs) thumb.setAttribute("aria-pressed", thumb.value === String(saved.helpful));
    for (const button of this.#reasons) button.setAttribute("aria-pressed", button.value === saved.reason);
  }
}
