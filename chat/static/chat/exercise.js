// A practice question as a form. The server marks it and says what state it is in.

import { controlsFor } from "./controls.js";
import { copyOf, phrase } from "./interface.js";
import { proseOf } from "./prose.js";
import { keep, recall } from "./storage.js";

export class Exercise {
  element = copyOf("exercise");
  #controls;

  /** `send(message, fields)` adds a turn to the conversation. */
  constructor(exercise, send) {
    this.id = exercise.id;
    this.#controls = controlsFor(exercise);
    this.#part("stem").append(proseOf(exercise.stem_html));
    this.#part("stem").id = `stem-${exercise.id}`;
    this.#part("fields").setAttribute("aria-labelledby", this.#part("stem").id);
    this.#part("fields").append(this.#controls.element);
    this.#part("hint").append(proseOf(exercise.hint_html));
    const answer = (words, fields) => send(words, { answer: { exercise: exercise.id, ...fields } });
    this.#part("skip").onclick = () => answer(phrase("skip"), { skip: true });
    // The server gives the hint, so that it knows that the answer was aided.
    this.#part("ask-hint").onclick = () => answer(phrase("hint"), { text: phrase("hint") });
    this.element.oninput = () => {
      this.#part("missing").textContent = "";
      keep(this.#draftName, this.#controls.draft());
    };
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const entered = this.#controls.read();
      if (entered) return answer(entered.words, entered.answer);
      this.#part("missing").textContent = phrase(this.#controls.missing);
      this.#focus();
    };
    this.#controls.write(recall(this.#draftName));
    this.show(exercise);
  }

  #part(name) {
    return this.element.querySelector(`.${name}`);
  }

  get #draftName() {
    return `answer:${this.id}`;
  }

  get isOpen() {
    return !this.#part("fields").disabled;
  }

  /** What the student has entered stays for as long as the exercise is open. */
  show({ state, chosen }) {
    if (state === "open") return;
    if (recall(this.#draftName)) keep(this.#draftName, null);
    this.#controls.write(chosen);
    this.#part("state").textContent = phrase(`exercise-${state}`);
    this.#part("fields").disabled = this.#part("buttons").hidden = true;
    this.#part("missing").textContent = "";
  }

  #focus() {
    const controls = [...this.#part("fields").elements].filter((control) => control.matches("input, select"));
    (controls.find((control) => !control.value) ?? controls[0]).focus();
  }
}
