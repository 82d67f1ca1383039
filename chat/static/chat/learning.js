// The "My learning" dialog: its two tabs, and what went wrong in them.

import { get } from "./api.js";
import { byId } from "./interface.js";
import { Profile } from "./profile.js";
import { showProgress } from "./progress.js";
import { explain } from "./trouble.js";
import { recheck } from "./watch.js";

export class Learning {
  #dialog = byId("learning");
  #tabs = [...this.#dialog.querySelectorAll("[role=tab]")];
  #views;
  #visit = 0;

  /** `send(message, fields)` adds a turn to the conversation. */
  constructor(send) {
    const profile = new Profile((action, failure) => this.#attempt(action, failure));
    const practise = (message, fields) => {
      this.close();
      send(message, fields);
    };
    this.#views = { progress: (body) => showProgress(body, practise), profile: (body) => profile.show(body) };
    byId("open-learning").onclick = () => this.#open();
    byId("close-learning").onclick = () => this.close();
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && this.close()); // the backdrop
    // Escape closes this dialog alone, and not the Moodle panel around it.
    this.#dialog.onkeydown = (event) => event.stopPropagation();
    for (const tab of this.#tabs) {
      const other = this.#tabs.find((each) => each !== tab);
      tab.onclick = () => this.#select(tab);
      tab.addEventListener("keydown", ({ key }) => ["ArrowLeft", "ArrowRight"].includes(key) && this.#select(other));
    }
  }

  close() {
    this.#dialog.close();
  }

  #open() {
    this.#dialog.showModal();
    this.#select(this.#tabs[0]);
  }

  #select(chosen) {
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.value).hidden = true;
    }
    chosen.focus();
    byId("learning-status").textContent = "";
    const visit = ++this.#visit;
    this.#attempt(async () => {
      byId("learning-wait").hidden = false;
      const body = await get(`me/${chosen.value}`).finally(() => (byId("learning-wait").hidden = true));
      if (visit !== this.#visit) return;
      this.#views[chosen.value](body);
      byId(chosen.value).hidden = false;
    });
  }

  /** If `action` fails, say `failure` and why, and offer to do it again. */
  async #attempt(action, failure = "") {
    const [trouble, retry] = [byId("learning-trouble"), byId("learning-retry")];
    if (document.activeElement === retry) this.#tabs.find((tab) => tab.tabIndex === 0).focus();
    trouble.hidden = true;
    try {
      await action();
    } catch (problem) {
      byId("learning-problem").textContent = `${failure} ${explain(problem)}`;
      retry.onclick = () => this.#attempt(action, failure);
      trouble.hidden = false;
      recheck();
    }
  }
}
