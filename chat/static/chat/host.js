// The Moodle page around this frame, when widget.js made it. The server decides which sites may frame the chat.

import { Problem, TIMEOUT_MS } from "./http.js";

const hostOrigin = window === parent ? null : new URLSearchParams(location.search).get("host");

export const hosted = Boolean(hostOrigin);

export function tellHost(type, fields = {}) {
  if (hosted) parent.postMessage({ type, ...fields }, hostOrigin);
}

export function onHost(type, handle, signal) {
  const listener = ({ source, origin, data }) => {
    if (source === parent && origin === hostOrigin && data?.type === type) handle(data);
  };
  addEventListener("message", listener, { signal });
}

export function askHost(type) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return new Promise((resolve, reject) => {
    onHost(type, resolve, signal);
    signal.onabort = () => reject(moodleUnreachable());
    tellHost(type);
  });
}

export const moodleUnreachable = () => new Problem({ type: "moodle-unreachable", status: 503 });

/** A link into Moodle opens in the page around the frame, where the panel comes back with the conversation. */
export function aimLink(link) {
  if (link.origin === hostOrigin) link.target = "_top";
}
