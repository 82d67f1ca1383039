// The files that wait to go with the next message. Each is uploaded as soon as it is picked, pasted or dropped.

import { remove } from "./api.js";
import { FileChip, sizeInWords } from "./file-chip.js";
import { Problem } from "./http.js";
import { announce, byId, phrase, setText } from "./interface.js";
import { explain } from "./trouble.js";
import { upload } from "./upload.js";

class WaitingFile extends FileChip {
  leaving = new AbortController();
  uploading = null;

  fail(text, mayRetry = false) {
    this.part("state").textContent = phrase("file-failed");
    this.part("retry").hidden = !mayRetry;
    this.showError(text);
    this.element.scrollIntoView({ block: "nearest" });
  }

  async send(file) {
    const progress = this.element.querySelector("progress");
    Object.assign(progress, { hidden: false, value: 0, ariaLabel: phrase("file-progress", this) });
    this.showError("");
    this.part("retry").hidden = true;
    this.part("state").textContent = phrase("file-uploading");
    try {
      this.showStored(await upload(file, this.leaving.signal, (share) => (progress.value = share)));
      announce(phrase("file-attached", this));
    } catch (problem) {
      if (this.leaving.signal.aborted) return;
      const mayPass = problem.temporary || ["storage-full", "locked"].includes(problem.code);
      this.fail(problem.code === "unreachable" ? phrase("file-broke-off") : explain(problem), mayPass);
    } finally {
      progress.hidden = true;
      this.uploading = null;
    }
  }
}

export class Attachments {
  #storage;
  #changed;
  #limits = null;
  #files = [];

  /** `changed()` is called whenever `count` may have changed. */
  constructor(storage, changed) {
    this.#storage = storage;
    this.#changed = changed;
    for (const kept of storage.recall("files") ?? []) {
      const waiting = this.#list(kept.name);
      if (kept.id) waiting.showStored(kept);
      else waiting.fail(phrase("file-interrupted"));
    }
    const picker = byId("file-picker");
    byId("attach").onclick = () => picker.click();
    picker.onchange = () => {
      this.#add(picker.files);
      picker.value = "";
    };
    byId("message").addEventListener("paste", (event) => this.#paste(event));
    this.#acceptDrops();
  }

  show({ uploads }) {
    this.#limits = uploads;
    const limits = phrase("file-limits", { files: uploads.max_files, size: sizeInWords(uploads.max_bytes) });
    setText(byId("attached-limits"), limits);
    Object.assign(byId("attach"), { hidden: !uploads.enabled, title: limits });
    byId("file-picker").accept = ["image/*", ...uploads.suffixes].join(); // image/* makes a phone offer its camera
  }

  /** How many files wait to go with the next typed message. */
  get count() {
    return this.#files.length;
  }

  /** Their ids, once uploaded. Throws a Problem if one cannot be sent. */
  async ready() {
    while (this.#files.some((each) => each.uploading)) await Promise.all(this.#files.map((each) => each.uploading));
    const names = this.#files.filter((each) => !each.stored).map((each) => each.name).join(", ");
    if (names) throw new Problem({ type: "file-not-attached", status: 400, detail: phrase("file-blocks", { names }) });
    return this.#files.map((each) => each.stored.id);
  }

  /** The server accepted a message with these. */
  sent(ids) {
    for (const waiting of this.#files.filter((each) => ids.includes(each.stored?.id))) this.#unlist(waiting);
  }

  get #isOpen() {
    return this.#limits?.enabled && !byId("chat").hidden && !document.querySelector(":modal");
  }

  /** A word processor copies a picture of the text along with the text. A file manager adds only the file's name. */
  #paste(event) {
    const { files, types } = event.clipboardData;
    if (!this.#isOpen || !files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    this.#add(files);
  }

  #acceptDrops() {
    let depth = 0;
    const on = (type, step) =>
      document.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault(); // or the browser leaves the chat to show the file
        depth = type === "drop" ? 0 : Math.max(0, depth + step);
        byId("drop-zone").hidden = !(depth && this.#isOpen);
        if (type === "drop" && this.#isOpen) this.#add(event.dataTransfer.files);
      });
    for (const [type, step] of Object.entries({ dragenter: 1, dragover: 0, dragleave: -1, drop: 0 })) on(type, step);
  }

  #add(files) {
    for (const file of files) {
      const waiting = this.#list(file.name);
      waiting.part("retry").onclick = () => {
        waiting.part("remove").focus();
        this.#upload(waiting, file);
      };
      this.#upload(waiting, file);
    }
  }

  #upload(waiting, file) {
    const { max_bytes: bytes, max_files: files } = this.#limits;
    const taken = this.#files.filter((each) => each.stored || each.uploading).length;
    if (file.size > bytes) waiting.fail(phrase("file-too-large", { size: sizeInWords(bytes) }));
    else if (taken >= files) waiting.fail(phrase("file-too-many", { files }), true);
    else waiting.uploading = waiting.send(file).then(() => this.#keep());
    this.#keep();
  }

  #list(name) {
    const waiting = new WaitingFile(name);
    for (const action of ["retry", "remove"]) {
      waiting.part(action).ariaLabel = waiting.part(action).title = phrase(`file-${action}`, waiting);
    }
    Object.assign(waiting.part("remove"), { hidden: false, onclick: () => this.#discard(waiting) });
    this.#files.push(waiting);
    byId("attached-files").append(waiting.element);
    byId("attached").hidden = false;
    return waiting;
  }

  #discard(waiting) {
    const neighbour = waiting.element.nextElementSibling ?? waiting.element.previousElementSibling;
    (neighbour?.querySelector(".file-remove") ?? byId("attach")).focus();
    waiting.leaving.abort();
    if (waiting.stored) remove(`attachments/${waiting.stored.id}`).catch(() => {}); // it expires in any case
    this.#unlist(waiting);
    announce(phrase("file-removed", waiting));
  }

  #unlist(waiting) {
    this.#files = this.#files.filter((each) => each !== waiting);
    waiting.element.remove();
    byId("attached").hidden = !this.count;
    this.#keep();
  }

  #keep() {
    const live = this.#files.filter((each) => each.stored || each.uploading);
    this.#storage.keep("files", live.map(({ stored, name }) => stored ?? { name }));
    this.#changed();
  }
}

/** Show a turn's files in the element above its question. */
export function showAttached(attachments, holder) {
  holder.hidden = !attachments.length;
  if (!attachments.length) return;
  const list = Object.assign(document.createElement("ul"), { className: "file-chips sent" });
  for (const stored of attachments) {
    const chip = new FileChip(stored.name);
    chip.showStored(stored);
    list.append(chip.element);
  }
  holder.replaceChildren(list);
}
