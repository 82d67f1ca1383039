// What this tab keeps across a reload. A browser may refuse storage, above all in a frame; the page still works.

import { hosted, tellHost } from "./host.js";

const memory = new Map();

/** Inside Moodle the widget does the keeping, since a browser that blocks third parties still allows Moodle's storage. */
export function adoptKept(kept) {
  for (const [name, value] of Object.entries(kept)) memory.set(name, value);
}

export function recall(name) {
  if (hosted || memory.has(name)) return memory.get(name) ?? null;
  try {
    return JSON.parse(sessionStorage.getItem(`ela:${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  memory.set(name, value);
  if (hosted) return tellHost("keep", { name, value });
  try {
    sessionStorage.setItem(`ela:${name}`, JSON.stringify(value));
  } catch {
    // It lasts until the page is reloaded.
  }
}

/** Storage for one person in one course, which outlives any one of their tokens. */
export function storageOf({ username, course }) {
  const own = (name) => JSON.stringify([username, course.code, name]);
  return { recall: (name) => recall(own(name)), keep: (name, value) => keep(own(name), value) };
}

/** Everything that `storageOf` has kept in this tab, such as a draft. */
export function forgetKept() {
  const names = new Set(memory.keys());
  try {
    for (const key of Object.keys(sessionStorage)) names.add(key.replace(/^ela:/, ""));
  } catch {
    // Then nothing is there.
  }
  for (const name of names) if (name.startsWith("[")) keep(name, null);
}

/** A choice about the page itself, which holds on this device for every course and tab. */
export function preferred(name) {
  try {
    return localStorage.getItem(`ela:${name}`);
  } catch {
    return recall(name);
  }
}

export function prefer(name, value) {
  try {
    localStorage.setItem(`ela:${name}`, value);
  } catch {
    keep(name, value);
  }
}
