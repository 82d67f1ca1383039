// The only module that knows where the bearer token comes from.

import { keep, recall } from "./storage.js";

function tokenInLink() {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}

/** Move the link's token out of the address bar and the history. */
export function adoptToken() {
  const token = tokenInLink();
  if (token !== null) {
    // A link pasted from a message may have picked up characters that no header can hold.
    keep("token", token.replace(/[^!-~]/g, ""));
    history.replaceState(null, "", location.pathname + location.search);
  }
  // Opening another link in this tab changes only the fragment, which by itself loads nothing.
  addEventListener("hashchange", () => tokenInLink() !== null && location.reload());
}

/** Asked before each request, so a token may be replaced at any time. */
export async function currentToken() {
  return recall("token");
}
