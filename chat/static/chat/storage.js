// What this tab keeps across a reload. A browser may refuse storage, above all in a frame; the page still works.

const memory = new Map();

export function recall(name) {
  if (memory.has(name)) return memory.get(name);
  try {
    return JSON.parse(sessionStorage.getItem(`ela:${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  memory.set(name, value);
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
