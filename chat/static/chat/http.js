// One request to the tutor's API. Each failure becomes a Problem.

import { language } from "./interface.js";

export const TIMEOUT_MS = 20_000;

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

export async function call(path, { json, headers, ...options }) {
  const response = await fetch(`/api/v1/${path}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
    ...(json && { body: JSON.stringify(json) }),
    headers: { "Accept-Language": language(), ...(json && { "Content-Type": "application/json" }), ...headers },
  }).catch(unreachable);
  if (response.ok) return response;
  if (!response.headers.get("Content-Type")?.startsWith("application/problem+json")) unreachable();
  throw new Problem(await bodyOf(response));
}

export const bodyOf = (response) => response.json().catch(unreachable);

function unreachable() {
  throw new Problem();
}
