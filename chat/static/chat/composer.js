// The box that the student types in. Its text stays until the server has accepted it.

import { byId } from "./interface.js";

const IME_KEY_CODE = 229; // Safari ends a composition before it reports the Enter that ended it

export class Composer {
  #box = byId("message");
  #files = 0;
  #storage;

  constructor(storage, send) {
    this.#storage = storage;
    this.#write(storage.recall("draft") ?? "");
    this.#box.oninput = () => this.#changed();
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
      event.preventDefault();
      this.submit();
    };
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#box.focus();
      if (this.#hasContent) send(this.#box.value);
    };
    addEventListener("resize", () => this.fit());
  }

  submit() {
    byId("composer").requestSubmit();
  }

  /** Unless that would raise an on-screen keyboard over what the student wants to read. */
  focus() {
    if (matchMedia("(pointer: coarse)").matches) byId("scroller").focus({ preventScroll: true, focusVisible: false });
    else this.#box.focus({ preventScroll: true });
  }

  /** Whether the focus is still where `focus` left it, and nothing is being typed. */
  get isIdle() {
    return document.activeElement === this.#box && !this.#box.value;
  }

  /** Take out a message that was accepted, and leave whatever has been typed since. */
  remove(message) {
    if (this.#box.value.startsWith(message)) this.#write(this.#box.value.slice(message.length));
  }

  /** Hold a message that was not accepted, unless another is being typed. Tells whether it is in the box. */
  hold(message) {
    if (!this.#box.value.trim()) this.#write(message);
    return this.#box.value.startsWith(message);
  }

  /** How many files wait to go with the message. */
  set files(count) {
    this.#files = count;
    this.#changed();
  }

  get #hasContent() {
    return Boolean(this.#box.value.trim() || this.#files);
  }

  set sending(sending) {
    byId("composer").classList.toggle("sending", sending);
  }

  #write(text) {
    this.#box.value = text;
    this.#changed();
  }

  #changed() {
    this.#storage.keep("draft", this.#box.value);
    byId("send").setAttribute("aria-disabled", !this.#hasContent);
    this.fit();
  }

  fit() {
    this.#box.style.height = "auto";
    this.#box.style.height = `${this.#box.scrollHeight}px`;
  }
}
