// The only module that knows where the bearer token comes from: a link, or the Moodle page around the frame.

import { askHost, hosted, moodleUnreachable } from "./host.js";
import { bodyOf, call, Problem } from "./http.js";
import { keep, recall } from "./storage.js";

const RENEW_EARLY_MS = 120_000;

// In memory alone, so that the next person to sign in to Moodle in this tab never inherits it.
let session = null;
let renewal = null;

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
  const token = hosted ? await sessionToken() : recall("token");
  if (!token) throw new Problem({ type: "no-token", status: 401 });
  return token;
}

/** The server refused this token. Tells whether another can be had. */
export function giveUpToken(token) {
  if (session?.token === token) session = null;
  return hosted;
}

async function sessionToken() {
  if (session && Date.now() < session.expiresAt - RENEW_EARLY_MS) return session.token;
  renewal ??= newSession().finally(() => (renewal = null));
  try {
    session = await renewal;
  } catch (problem) {
    // The token in hand outlasts a short outage.
    if (!(problem.temporary && Date.now() < session?.expiresAt)) throw problem;
  }
  return session.token;
}

async function newSession() {
  const { ticket, status } = await askHost("ticket");
  if (status >= 500) throw moodleUnreachable();
  if (!ticket) throw new Problem({ type: status === 401 ? "signed-out" : "no-ticket", status });
  const response = await call("sessions", { method: "POST", json: { ticket } });
  const { token, expires_at: expiresAt } = await bodyOf(response);
  // By the server's clock, since this device's may be wrong.
  const life = Date.parse(expiresAt) - (Date.parse(response.headers.get("Date")) || Date.now());
  return { token, expiresAt: Date.now() + life };
}
