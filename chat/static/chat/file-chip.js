// One file on the page: its name, size and thumbnail, and opening it.

import { request } from "./api.js";
import { Problem } from "./http.js";
import { announce, byId, copyOf, language, phrase } from "./interface.js";
import { explain } from "./trouble.js";

const DOWNLOAD_MS = 300_000;

document.addEventListener("gate", () => byId("picture").close());

export function sizeInWords(bytes) {
  const [unit, amount] = bytes < 1e6 ? ["kilobyte", Math.ceil(bytes / 1e3)] : ["megabyte", bytes / 1e6];
  return amount.toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

export class FileChip {
  element = copyOf("file-chip");
  stored = null; // the server's description, once it has the file
  #blob = null;

  constructor(name) {
    this.name = this.part("name").textContent = this.part("open").title = name;
    this.part("open").disabled = true;
    this.part("open").onclick = () => this.#open().catch((problem) => this.#couldNotFetch(problem));
  }

  part(name) {
    return this.element.querySelector(`.file-${name}`);
  }

  showStored(stored) {
    this.stored = stored;
    this.part("state").textContent = sizeInWords(stored.size);
    this.part("open").disabled = false;
    if (!this.#isImage) return;
    this.element.querySelector("use").setAttribute("href", "#icon-image");
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      this.#drawThumbnail().catch(() => {}); // the icon stays
    });
    watcher.observe(this.element);
  }

  showError(text) {
    this.element.classList.toggle("failed", Boolean(text));
    this.part("error").hidden = !text;
    this.part("error").textContent = text;
    if (text) announce(`${this.name}: ${text}`);
  }

  get #isImage() {
    return this.stored.media_type.startsWith("image/");
  }

  async #fetch() {
    if (this.#blob) return this.#blob;
    const response = await request(`attachments/${this.stored.id}`, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
    return (this.#blob = await response.blob().catch(() => Promise.reject(new Problem())));
  }

  #couldNotFetch(problem) {
    this.showError(problem.status === 404 ? phrase("file-gone") : explain(problem));
  }

  /** An img cannot send the token, and the security policy allows it no blob. */
  async #drawThumbnail() {
    const picture = await createImageBitmap(await this.#fetch());
    const canvas = this.element.querySelector("canvas");
    const side = Math.min(picture.width, picture.height);
    const middle = [(picture.width - side) / 2, (picture.height - side) / 2, side, side];
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(picture, ...middle, 0, 0, canvas.width, canvas.height);
    canvas.hidden = false;
    picture.close();
  }

  async #open() {
    const blob = await this.#fetch();
    this.showError("");
    if (!this.#isImage) return save(blob, this.name);
    const picture = await createImageBitmap(blob);
    if (byId("chat").hidden) return;
    const canvas = Object.assign(byId("picture-canvas"), { width: picture.width, height: picture.height });
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
    byId("picture-name").textContent = this.name;
    byId("picture-save").onclick = () => save(blob, this.name.replace(/\.\w+$/, ".jpg"));
    byId("picture-close").onclick = () => byId("picture").close();
    byId("picture").showModal();
  }
}

/** Without its type, a blob cannot become a page of this origin. */
function save(blob, name) {
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
