// Asking the server how things stand, so that an open tab learns of an exam's start and end. No model is called.

import { get } from "./api.js";
import { onHost } from "./host.js";
import { isPreparing } from "./status.js";

const USUAL_MS = 30_000;
const CLOSED_MS = 15_000;
const MODEL_MS = 2000;

let view;
let timer;
let checks = Promise.resolve();
let queued = false;
let panelOpen = true;

/** `view.show(me)` and `view.fail(problem)` are called one at a time. */
export function watch(chosenView) {
  view = chosenView;
  addEventListener("focus", recheck);
  document.addEventListener("visibilitychange", recheckIfInSight);
  onHost("panel", ({ open }) => {
    panelOpen = open;
    recheckIfInSight();
  });
  return recheck();
}

/** A check that is under way may have been answered too early, so one more follows it. */
export function recheck() {
  if (!queued) checks = checks.then(check).catch(reportError);
  queued = true;
  return checks;
}

function recheckIfInSight() {
  if (panelOpen && !document.hidden) recheck();
}

async function check() {
  queued = false;
  clearTimeout(timer);
  let pause = CLOSED_MS;
  try {
    const me = await get("me");
    await view.show(me);
    if (!me.lock) pause = isPreparing(me.model) ? MODEL_MS : USUAL_MS;
  } catch (problem) {
    view.fail(problem);
    if (problem.status === 401) return; // waiting will not sign them in
  }
  timer = setTimeout(recheckIfInSight, pause);
}
