// One conversation in the list, with its menu and the field that renames it.

import { patch } from "../api.js";
import { byId, copyOf, phrase } from "../interface.js";
import { placeBeside } from "../popover.js";
import { clearListTrouble, showListTrouble } from "./trouble.js";

export class Entry {
  element = copyOf("history-entry");
  data;
  renaming = null; // or a promise of its end
  #opener = this.element.querySelector(".entry-open");
  #options = this.element.querySelector(".entry-options");
  #field = this.element.querySelector("input");
  #settle;
  #saving = false;

  /** `open` and `remove` are called with this entry. */
  constructor({ open, remove }) {
    this.#opener.onclick = () => open(this);
    this.#options.onclick = (event) => {
      event.preventDefault(); // it must be showing before it can be placed
      this.#toggleMenu(() => remove(this));
    };
    this.#field.onblur = () => this.#save();
    this.#field.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") this.#save();
      else this.#stopRenaming();
    };
  }

  get title() {
    return this.data.title || phrase("history-untitled");
  }

  fill(data) {
    this.data = data;
    this.#opener.dataset.conversation = data.id;
    const title = this.element.querySelector(".entry-title");
    title.textContent = title.title = this.title;
    this.#options.ariaLabel = phrase("history-options", { title: this.title });
    const snippet = this.element.querySelector(".entry-snippet");
    snippet.hidden = !data.snippet;
    ["before", "match", "after"].forEach((part, place) => (snippet.children[place].textContent = data.snippet?.[part] ?? ""));
    return this;
  }

  mark(current, unread) {
    this.#opener.ariaCurrent = current ? "true" : null;
    this.element.querySelector(".entry-unread").hidden = !unread;
  }

  focus() {
    this.#opener.focus();
  }

  #toggleMenu(remove) {
    const menu = byId("history-menu");
    const wasMine = menu.matches(":popover-open") && menu.dataset.of === this.data.id;
    menu.togglePopover(false);
    if (wasMine) return;
    menu.dataset.of = this.data.id;
    const choose = (action) => () => {
      menu.hidePopover();
      this.#options.focus();
      action();
    };
    byId("history-rename").onclick = choose(() => this.#startRenaming());
    byId("history-delete").onclick = choose(remove);
    menu.showPopover({ source: this.#options });
    placeBeside(menu, this.#options);
  }

  #startRenaming() {
    this.renaming = new Promise((resolve) => (this.#settle = resolve));
    this.#field.value = this.data.title;
    this.#showField(true);
    this.#field.focus();
    this.#field.select();
  }

  /** A name that could not be saved stays in the field. */
  async #save() {
    if (this.#field.hidden || this.#saving) return;
    const title = this.#field.value.trim();
    this.#saving = true;
    try {
      if (title !== this.data.title) this.fill({ ...(await patch(`conversations/${this.data.id}`, { title })), snippet: this.data.snippet });
      this.#stopRenaming();
    } catch (problem) {
      showListTrouble(phrase("history-not-renamed"), problem, () => this.#save());
    } finally {
      this.#saving = false;
    }
  }

  #stopRenaming() {
    const hadFocus = [this.#field, byId("history-retry")].includes(document.activeElement);
    this.#showField(false);
    if (hadFocus) this.focus();
    clearListTrouble();
    this.renaming = null;
    this.#settle();
  }

  #showField(shown) {
    this.#field.hidden = !shown;
    this.#opener.hidden = this.#options.hidden = shown;
  }
}
