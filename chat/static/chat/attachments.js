export class Attachments {
  /** `changed()` is called whenever `count` may have changed. */
  constructor(storage, changed) {}

  show(me) {}

  /** How many files wait to go with the next typed message. */
  get count() {
    return 0;
  }

  /** Their ids, once uploaded. Throws a Problem if one cannot be sent. */
  async ready() {
    return [];
  }

  /** The server accepted a message with these. */
  sent(ids) {}
}

/** Show a turn's files in the element above its question. */
export function showAttached(attachments, holder) {}
