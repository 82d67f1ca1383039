// Requests to the tutor. Each failure becomes a Problem.

import { language } from "./interface.js";
import { currentToken } from "./token.js";

const TIMEOUT_MS = 20_000;

export class Problem extends Error {
  /** With no problem document, the network or a proxy failed, and the request may or may not have arrived. */
  constructor({ type = "unreachable", status = 0, detail = "", errors, support = "" } = {}) {
    super(errors?.map((error) => error.detail).join(" ") ?? detail);
    this.code = type.split(":").pop();
    this.status = status;
    this.support = support;
  }

  get temporary() {
    return this.code === "unreachable" || this.status >= 500;
  }
}

export async function request(path, { headers, ...options }) {
  const token = await currentToken();
  if (!token) throw new Problem({ type: "no-token" });
  const response = await fetch(`/api/v1/${path}`, {
    ...options,
    headers: { Authorization: `Bearer ${token}`, "Accept-Language": language(), ...headers },
  }).catch(unreachable);
  if (response.ok) return response;
  if (!response.headers.get("Content-Type")?.startsWith("application/problem+json")) unreachable();
  throw new Problem(await response.json().catch(unreachable));
}

function unreachable() {
  throw new Problem();
}

export async function get(path, options = {}) {
  const response = await request(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.json().catch(unreachable);
}

export function post(path, body, headers = {}) {
  return get(path, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
}

/** crypto.randomUUID is missing on plain http. */
export function newIdempotencyKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
