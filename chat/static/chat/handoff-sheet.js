// The sheet in which a student writes to their teachers and agrees to what is shared.

import { newIdempotencyKey, post } from "./api.js";
import { byId, language, phrase } from "./interface.js";
import { markedUp } from "./marks.js";
import { explain, showTrouble } from "./trouble.js";
import { recheck } from "./watch.js";

const listed = (names) => new Intl.ListFormat(language()).format(names);
const newUuid = () => newIdempotencyKey().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

export class HandoffSheet {
  #dialog = byId("hand-over");
  #note = byId("hand-over-note");
  #consent = byId("hand-over-consent");
  #conversation;
  #storage;
  #sent;
  #sending = false;

  /** `sent(handoff)` is called once the server has it. */
  constructor(conversation, storage, sent) {
    this.#conversation = conversation;
    this.#storage = storage;
    this.#sent = sent;
    this.#note.value = storage.recall("teacher-note") ?? "";
    this.#note.oninput = () => storage.keep("teacher-note", this.#note.value);
    byId("hand-over-cancel").onclick = () => this.#dialog.close();
    document.addEventListener("gate", () => this.#dialog.close());
    byId("hand-over-form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
  }

  show({ username, teacher }) {
    byId("no-teachers").hidden = teacher.available;
    byId("hand-over-fields").hidden = byId("hand-over-send").hidden = !teacher.available;
    byId("shared-with").textContent = phrase("shared-with", { names: listed(teacher.names) });
    byId("shared-name").textContent = phrase("shared-name", { name: username });
  }

  /** Until the conversation's details are known, it is described without them. */
  showShared(state) {
    const count = state?.messages;
    const wording = !state ? "shared-conversation" : count === 1 ? "shared-message" : "shared-messages";
    byId("shared-messages").textContent = phrase(wording, { count });
    byId("shared-messages").hidden = count === 0;
    byId("shared-files").textContent = phrase("shared-files", { names: listed(state?.files ?? []) });
    byId("shared-files").hidden = !state?.files.length;
  }

  /** Consent is given afresh each time. */
  open() {
    this.#consent.checked = false;
    byId("hand-over-trouble").hidden = true;
    this.#dialog.showModal();
  }

  async #submit() {
    if (this.#sending) return;
    if (!this.#consent.checked) return this.#explain(phrase("agree-first"), "", this.#consent);
    this.#sending = byId("hand-over-send").ariaDisabled = true;
    byId("hand-over-trouble").hidden = true;
    const start = !this.#conversation.id;
    try {
      const body = { note: this.#note.value, consent: true, start };
      const handoff = await post(`conversations/${start ? this.#newId() : this.#conversation.id}/handoffs`, body);
      this.#note.value = "";
      this.#storage.keep("teacher-note", null);
      this.#storage.keep("teacher-conversation", null);
      this.#dialog.close();
      await this.#sent(handoff);
    } catch (problem) {
      this.#refused(problem);
    } finally {
      this.#sending = byId("hand-over-send").ariaDisabled = false;
    }
  }

  /** Kept until it is confirmed, so that sending again never starts a second conversation. */
  #newId() {
    const id = this.#storage.recall("teacher-conversation") ?? newUuid();
    this.#storage.keep("teacher-conversation", id);
    return id;
  }

  #refused(problem) {
    const text = `${explain(problem)} ${this.#note.value.trim() ? phrase("note-kept") : ""}`.trim();
    if (problem.status === 404) this.#storage.keep("teacher-conversation", null);
    // When the chat is about to close, the gate takes the support contacts over from the page's own notice.
    if (!this.#dialog.open || [401, 403, 423].includes(problem.status)) showTrouble(text, { support: problem.support });
    this.#explain(text, problem.support, problem.status === 400 ? this.#note : null);
    recheck();
  }

  #explain(text, support, field) {
    byId("hand-over-problem").textContent = text;
    byId("hand-over-support").replaceChildren(...markedUp(support));
    byId("hand-over-trouble").hidden = false;
    field?.focus();
    byId("hand-over-trouble").scrollIntoView({ block: "nearest" });
  }
}
