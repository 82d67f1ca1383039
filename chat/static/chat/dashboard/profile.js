// What the tutor knows about the student, and their say in it. A change is saved as soon as it is made.

import { get, patch, remove } from "../api.js";
import { byId, copyOf, language, phrase } from "../interface.js";

export class Profile {
  #selects = byId("profile").querySelectorAll("select");
  #switches = byId("profile").querySelectorAll("[role=switch]");
  #unsaved = new Set();
  #saves = Promise.resolve();
  #attempt;

  /** `attempt(action, failure)` reports an action that fails. */
  constructor(attempt) {
    this.#attempt = attempt;
    byId("profile").onchange = ({ target }) => {
      this.#unsaved.add(target);
      // One after another, so that the last change is the one that stays.
      this.#saves = this.#saves.then(() => attempt(() => this.#save(), phrase("not-chosen")));
    };
    byId("forget-all").onclick = () => this.#forget("me/memories", [...byId("memories").children]);
  }

  async load() {
    this.#show(await get("me/profile"));
  }

  #show({ preferences, switches, memories, record }) {
    this.#unsaved.clear();
    for (const select of this.#selects) showPreference(select, preferences[select.name]);
    for (const input of this.#switches) input.checked = switches[input.name];
    byId("memories").replaceChildren(...memories.map((memory) => this.#rowFor(memory)));
    byId("record").replaceChildren(...record.map((textContent) => Object.assign(copyOf("fact"), { textContent })));
  }

  /** Changes that could not be saved earlier go with it. */
  async #save() {
    byId("learning-status").textContent = "";
    const changes = this.#changes();
    const profile = await patch("me/profile", changes);
    if (JSON.stringify(changes) !== JSON.stringify(this.#changes())) return; // the next save is waiting
    this.#show(profile);
    byId("learning-status").textContent = phrase("saved");
  }

  #changes() {
    const changes = { preferences: {}, switches: {} };
    for (const { type, name, checked, value } of this.#unsaved) {
      if (type === "checkbox") changes.switches[name] = checked;
      else changes.preferences[name] = JSON.parse(value);
    }
    return changes;
  }

  #rowFor({ id, text, at }) {
    const row = copyOf("memory");
    row.querySelector("span").textContent = text;
    row.querySelector("time").textContent = new Date(at).toLocaleDateString(language(), { dateStyle: "medium" });
    row.querySelector("button").ariaLabel = phrase("forget", { text });
    row.querySelector("button").onclick = () => this.#forget(`me/memories/${id}`, [row]);
    return row;
  }

  #forget(path, rows) {
    this.#attempt(async () => {
      byId("learning-status").textContent = "";
      await remove(path).catch(unlessGone);
      const neighbour = rows.at(-1).nextElementSibling ?? rows[0].previousElementSibling;
      (neighbour?.querySelector("button") ?? byId("memories-title")).focus();
      for (const row of rows) row.remove();
      byId("learning-status").textContent = phrase("forgotten");
    }, phrase("not-forgotten"));
  }
}

/** An option's value is JSON. Whatever the student did not choose is automatic. */
function showPreference(select, { value, source }) {
  const current = [...select.options].find((option) => option.value === JSON.stringify(value));
  select.value = source === "student" ? current.value : "null";
  byId(`${select.name}-source`).textContent = phrase(`from-${source}`, { value: current.text });
}

function unlessGone(problem) {
  if (problem.status !== 404) throw problem;
}
