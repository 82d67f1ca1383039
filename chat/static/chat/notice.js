// The first-use notice. It stays until the current version is acknowledged, and opens again under Privacy.

import { put } from "./api.js";
import { Choices } from "./consent.js";
import { hosted, tellHost } from "./host.js";
import { byId, language, phrase, setText } from "./interface.js";
import { explain } from "./trouble.js";
import { recheck } from "./watch.js";

export class Notice {
  #dialog = byId("first-use");
  #conversation;
  #choices;
  #state;
  #acknowledged; // here, which a check that was already under way does not know

  /** `changed()` is called once a choice is saved. */
  constructor(conversation, changed) {
    this.#conversation = conversation;
    this.#choices = new Choices(changed, complain);
    byId("privacy").hidden = false;
    byId("privacy").onclick = () => this.#open();
    byId("first-use-choose").onclick = () => this.#choices.focus();
    byId("first-use-done").onclick = () => this.#finish();
    this.#dialog.addEventListener("cancel", (event) => this.#isDue && event.preventDefault());
    this.#dialog.onkeydown = (event) => {
      if (event.key !== "Escape" || !this.#isDue) return;
      event.preventDefault();
      if (hosted) tellHost("close"); // there must be a way back to the course
    };
    // A browser lets its user close any dialog in the end.
    this.#dialog.onclose = () => {
      if (!this.#dialog.open) this.#choices.close();
      this.#openIfDue();
    };
    conversation.addEventListener("opened", () => this.#openIfDue());
    document.addEventListener("gate", () => this.#dialog.close());
  }

  show({ notice, consent }) {
    const changedWhileOpen = this.#dialog.open && notice.version !== this.#state.version;
    this.#state = notice;
    this.#choices.show(consent);
    byId("first-use-changed").hidden = !(this.#isDue && notice.changed);
    setText(byId("first-use-providers"), describe(notice.providers));
    setText(byId("first-use-done"), this.#isDue ? phrase("notice-accept") : phrase("notice-done"));
    if (changedWhileOpen) complain(byId("first-use-changed").textContent);
    this.#openIfDue();
  }

  get #isDue() {
    return !this.#state.acknowledged && this.#state.version !== this.#acknowledged;
  }

  /** Not while the chat is hidden, where a modal would be out of sight and still block the page. */
  #openIfDue() {
    if (this.#isDue && !byId("chat").hidden) this.#open();
  }

  #open() {
    if (this.#dialog.open) return;
    complain("");
    this.#choices.open();
    this.#dialog.showModal();
    byId("first-use-text").scrollTop = 0;
  }

  async #finish() {
    if (!(await this.#choices.saved())) return;
    if (!this.#isDue) return this.#dialog.close();
    if (this.#choices.askIfUnanswered()) return complain(phrase("notice-choose-records"));
    try {
      this.#acknowledged = (await put("me/notice", { version: this.#state.version })).version;
      this.#dialog.close();
      this.#conversation.composer.focus();
    } catch (problem) {
      complain(explain(problem));
    }
    recheck();
  }
}

function complain(text) {
  byId("first-use-trouble").textContent = text;
}

function describe(providers) {
  const hostsFor = (use) => providers.filter((each) => each.use === use).map((each) => each.host);
  const remote = ["chat", "vision", "embeddings"].flatMap((use) => {
    const hosts = new Intl.ListFormat(language()).format(hostsFor(use).filter(Boolean));
    return hosts ? phrase(`provider-${use}`, { hosts }) : [];
  });
  const sentences = remote.length ? remote : [phrase("provider-nobody")];
  if (!hostsFor("chat").length) sentences.unshift(phrase("provider-no-chat"));
  if (hostsFor("chat").includes("")) sentences.unshift(phrase("provider-built-in"));
  return sentences.join(" ");
}
