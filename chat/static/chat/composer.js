// The box that the student types in. Its text stays until the server has accepted it.

import { byId, phrase } from "./interface.js";

const IME_KEY_CODE = 229; // Safari ends a composition before it reports the Enter that ended it

export class Composer {
  #box = byId("message");
  #files = 0;
  #answering = false;
  #storage;

  constructor(storage, { send, stop }) {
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
      if (this.#offersStop) return;
      this.#box.focus();
      if (this.#hasContent) send(this.#box.value);
    };
    byId("send").onclick = (event) => {
      // The second click of a double click on Send is not meant for Stop.
      if (this.#offersStop && event.detail < 2) stop();
    };
    // The width also changes with the sidebar, and after the window's own resize event.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(byId("scroller"));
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

  /** Whether an answer is open. */
  set answering(answering) {
    this.#answering = answering;
    this.#showButton();
  }

  /** With something to send, the button stays Send, and that message is answered next. */
  get #offersStop() {
    return this.#answering && !this.#hasContent;
  }

  #showButton() {
    const [button, action] = [byId("send"), this.#offersStop ? "stop" : "send"];
    button.ariaLabel = button.title = phrase(action);
    button.querySelector("use").setAttribute("href", `#icon-${action}`);
    button.setAttribute("aria-disabled", !this.#offersStop && !this.#hasContent);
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
    this.#showButton();
    this.fit();
  }

  fit() {
    this.#box.style.height = "auto";
    this.#box.style.height = `${this.#box.scrollHeight}px`;
  }
}
