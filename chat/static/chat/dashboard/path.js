// The learning path: why it is as it is, how far the student has come, and the form that asks for another.

import { get, patch, remove } from "../api.js";
import { markPathSeen } from "../dashboard.js";
import { byId, phrase } from "../interface.js";
import { dotted, duration, fill, namesOf, redraw } from "./drawing.js";
import { stepRow } from "./step.js";

const MOST_NAMES = 8;

export class Path {
  #latest; // undefined until the first answer, null without a path
  #shown;
  #requests = Promise.resolve();
  #waiting = 0;
  #ask;
  #attempt;

  /** `ask(message, fields)` adds a turn; `attempt(action, failure)` reports an action that fails. */
  constructor(ask, attempt) {
    this.#ask = ask;
    this.#attempt = attempt;
    for (const option of byId("plan-minutes").options) option.text ||= duration(option.value);
    byId("plan").onsubmit = (event) => {
      event.preventDefault();
      this.#plan(byId("plan-goal").value.trim(), Number(byId("plan-minutes").value));
    };
    const putAway = () => remove("me/path").then(() => ({ path: null }));
    byId("put-away").onclick = () => attempt(() => this.#request(putAway), phrase("not-chosen"));
  }

  load() {
    return this.#request(() => get("me/path"));
  }

  /** One after another, and only the last answer is shown, so that a slow one never undoes a tick. */
  async #request(send) {
    const answer = this.#requests.then(send).then(({ path }) => (this.#latest = path));
    this.#requests = answer.catch(() => null);
    this.#waiting += 1;
    await answer.finally(() => {
      this.#waiting -= 1;
      if (!this.#waiting && this.#latest !== undefined) this.#show(this.#latest);
    });
  }

  #show(path) {
    const earlier = this.#shown;
    this.#shown = path;
    const isSamePath = earlier?.id === path?.id;
    redraw(byId("path"), path && { ...path, seen: true }, () => this.#draw(path, isSamePath));
    if (!isSamePath) byId("path").scrollTop = 0;
    // A tick that could not be saved goes back.
    for (const { id, state } of path?.steps ?? []) byId(`tick-${id}`).checked = state === "done";
    if (path && !path.seen) markPathSeen();
    if (path && earlier !== undefined && (!isSamePath || earlier.revision !== path.revision)) {
      byId("learning-news").textContent = newsOf(path, isSamePath);
    }
  }

  #draw(path, isSamePath) {
    const steps = path?.steps ?? [];
    const next = steps.find(({ state }) => state === "to_do");
    byId("no-path").hidden = Boolean(path);
    byId("about-path").hidden = byId("put-away").hidden = !path;
    byId("path-finished").hidden = !steps.length || Boolean(next);
    if (!next || !isSamePath || byId("plan-again").hidden) byId("planning").open = !next;
    byId("plan-again").hidden = !next;
    const unfolded = new Set([...byId("steps").querySelectorAll(".step-row:not(.is-next) details[open]")].map(({ id }) => id));
    const actions = { ask: this.#ask, tick: (step, done) => this.#tick(step, done) };
    byId("steps").replaceChildren(...steps.map((step, index) => stepRow(step, index + 1, step === next, actions)));
    for (const details of byId("steps").querySelectorAll("details")) details.open ||= unfolded.has(details.id);
    if (path) describe(path);
  }

  #tick(step, done) {
    const save = () => patch(`me/path/steps/${step.id}`, { done });
    const unlessGone = (problem) => {
      if (problem.status === 404) return this.load(); // the path has moved on in another tab
      throw problem;
    };
    this.#attempt(() => this.#request(save).catch(unlessGone), phrase("not-ticked"));
  }

  #plan(goal, minutes) {
    const words = [phrase("plan"), goal && phrase("plan-goal", { goal }), minutes && phrase("plan-time", { time: duration(minutes) })];
    this.#ask(words.filter(Boolean).join(" "), { plan: { goal: goal || undefined, minutes: minutes || undefined } });
  }
}

function describe(path) {
  const { goal, reason, changed, steps, diagnosis } = path;
  byId("path-title").textContent = goal ? phrase("path-for", { goal }) : phrase("your-path");
  fill(byId("path-reason"), reason);
  fill(byId("path-changed"), changed);
  byId("path-standing").hidden = !steps.length;
  byId("path-count").textContent = standingOf(path);
  Object.assign(byId("path-progress"), { max: steps.length || 1, value: countDone(steps) });
  fill(byId("diagnosis-summary"), diagnosis.summary);
  fill(byId("diagnosis-preferences"), diagnosis.preferences);
  for (const names of byId("diagnosis").querySelectorAll("dd")) {
    const concepts = diagnosis[names.dataset.grasp];
    const count = concepts.length - MOST_NAMES;
    const first = namesOf(concepts.slice(0, MOST_NAMES));
    names.textContent = count > 0 ? phrase("and-more", { names: first, count }) : first;
    names.parentElement.hidden = !concepts.length;
  }
  byId("diagnosis").hidden = !byId("diagnosis").querySelector(":is(p, dl > div):not([hidden])");
}

const countDone = (steps) => steps.filter(({ state }) => state === "done").length;

function standingOf({ steps, minutes }) {
  const left = minutes && phrase("time-left", { time: duration(minutes) });
  return dotted(phrase("steps-done", { done: countDone(steps), total: steps.length }), left);
}

function newsOf(path, isSamePath) {
  const { steps, changed } = path;
  if (!steps.length) return path.reason;
  const added = steps.filter((step) => step.is_new).map(({ title }) => title);
  const next = steps.find(({ state }) => state === "to_do");
  return [
    isSamePath ? changed : phrase("path-ready"),
    `${standingOf(path)}.`,
    isSamePath && added.length && phrase("steps-added", { titles: added.join("; ") }),
    next && phrase("next-step", { title: next.title }),
  ]
    .filter(Boolean)
    .join(" ");
}
