// Sending a message so that it is never answered twice.

import { newIdempotencyKey, post } from "./api.js";

/** The same message keeps its request until it is confirmed, even on another page. Gives the turn. */
export async function postTurn(body, page, storage) {
  let request = storage.recall("unconfirmed");
  if (!request || JSON.stringify({ ...request.body, page: undefined }) !== JSON.stringify(body)) {
    request = { body: { ...body, page }, key: newIdempotencyKey() };
    storage.keep("unconfirmed", request);
  }
  const turn = await post("turns", request.body, { "Idempotency-Key": request.key });
  storage.keep("unconfirmed", null);
  return turn;
}
