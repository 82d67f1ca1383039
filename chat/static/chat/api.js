// Requests in the student's name.

import { bodyOf, call } from "./http.js";
import { currentToken, giveUpToken } from "./token.js";

export async function request(path, { headers, ...options } = {}) {
  const sendWith = (token) => call(path, { ...options, headers: { Authorization: `Bearer ${token}`, ...headers } });
  const token = await currentToken();
  try {
    return await sendWith(token);
  } catch (problem) {
    if (problem.status !== 401 || !giveUpToken(token)) throw problem;
    return sendWith(await currentToken());
  }
}

export const get = (path) => request(path).then(bodyOf);
export const post = (path, json, headers) => request(path, { method: "POST", json, headers }).then(bodyOf);
export const put = (path, json) => request(path, { method: "PUT", json }).then(bodyOf);
export const patch = (path, json) => request(path, { method: "PATCH", json }).then(bodyOf);
export const remove = (path) => request(path, { method: "DELETE" });

/** crypto.randomUUID is missing on plain http. */
export function newIdempotencyKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
