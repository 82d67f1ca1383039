import { Consent } from "./consent.js";

export class Notice {
  #consent;

  constructor(conversation, changed) {
    this.#consent = new Consent(changed);
  }

  show(me) {
    this.#consent.show(me.consent);
  }
}
