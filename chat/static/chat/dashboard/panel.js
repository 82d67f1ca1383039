// "My learning": beside the chat where there is room, and a sheet over it where there is not.

import { onHost } from "../host.js";
import { byId } from "../interface.js";
import { explain } from "../trouble.js";
import { recheck } from "../watch.js";
import { setUpAssistants } from "./assistants.js";
import { Due } from "./due.js";
import { setUpOwnData } from "./own-data.js";
import { Path } from "./path.js";
import { Profile } from "./profile.js";
import { Progress } from "./progress.js";

const wide = matchMedia("(min-width: 60rem)");

export class Panel {
  #dialog = byId("learning");
  #tabs = [...this.#dialog.querySelectorAll("[role=tab]")];
  #tab = this.#tabs[0];
  #views;

  /** `send(message, fields)` adds a turn to the conversation. */
  constructor(send) {
    const attempt = (action, failure) => this.#attempt(action, failure);
    const ask = (message, fields) => {
      if (!wide.matches) this.close();
      send(message, fields);
    };
    const path = new Path(ask, attempt);
    this.#views = { path, progress: new Progress(ask), deadlines: new Due(ask), profile: new Profile(attempt) };
    setUpAssistants(attempt);
    setUpOwnData(attempt);
    byId("close-learning").onclick = () => this.#leave();
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && !wide.matches && this.#leave());
    this.#dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation(); // or the Moodle panel around it would close too
      this.#leave();
    });
    this.#dialog.onclose = () => byId("open-learning").setAttribute("aria-expanded", this.#dialog.open);
    for (const tab of this.#tabs) {
      tab.onclick = () => this.#select(tab);
      tab.addEventListener("keydown", ({ key }) => this.#move(key));
    }
    wide.onchange = () => this.#dialog.open && this.#reopen();
    addEventListener("focus", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    onHost("panel", ({ open }) => open && this.refresh());
  }

  /** Without `name`, at the tab that was last open. */
  open(name) {
    if (!this.#dialog.open) this.#show();
    this.#select(this.#tabs.find((tab) => tab.value === name) ?? this.#tab);
  }

  close() {
    this.#dialog.close();
  }

  /** The profile is left alone, since it may hold a change that is not yet saved. */
  refresh() {
    if (!this.#dialog.open || this.#tab.value === "profile") return;
    // Nobody asked for this, so what is shown stays if it fails.
    this.#load(this.#tab).catch(recheck);
  }

  #show() {
    if (wide.matches) this.#dialog.show();
    else this.#dialog.showModal();
    byId("open-learning").setAttribute("aria-expanded", true);
  }

  #reopen() {
    const focused = document.activeElement;
    this.close();
    if (!wide.matches && !this.#dialog.contains(focused)) return; // a sheet would cover what they are doing
    this.#show();
    focused.focus();
  }

  #leave() {
    this.close();
    byId("open-learning").focus();
  }

  #move(key) {
    const at = this.#tabs.indexOf(this.#tab);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (next !== undefined) this.#select(this.#tabs.at(next % this.#tabs.length));
  }

  #select(chosen) {
    this.#tab = chosen;
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.value).hidden = true;
    }
    chosen.focus();
    byId("learning-status").textContent = "";
    this.#attempt(() => {
      byId("learning-wait").hidden = false;
      return this.#load(chosen).catch((problem) => {
        if (chosen !== this.#tab) return;
        byId("learning-wait").hidden = true;
        throw problem;
      });
    });
  }

  async #load(tab) {
    await this.#views[tab.value].load();
    if (tab !== this.#tab || !byId(tab.value).hidden) return;
    byId("learning-wait").hidden = byId("learning-trouble").hidden = true;
    byId(tab.value).hidden = false;
  }

  /** If `action` fails, say `failure` and why, and offer to do it again. */
  async #attempt(action, failure = "") {
    const [trouble, retry] = [byId("learning-trouble"), byId("learning-retry")];
    if (document.activeElement === retry) this.#tab.focus();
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
