// Following a turn to its end: by its event stream, or by polling where a proxy blocks or holds back streams.

import { get, request } from "./api.js";

const SILENCE_MS = 4000; // the server writes to an open stream every second
const POLL_MS = 1000;
const LONGEST_PAUSE_MS = 8000;
const ENDINGS = ["done", "failed", "cancelled"];

export const isOpen = (turn) => turn.status === "queued" || turn.status === "running";

/** The finished turn, or null once `signal` is aborted. `view` is told of its progress on the way. */
export async function follow(id, view, signal) {
  const stream = new TurnStream(id, view);
  let streaming = true;
  let failures = 0;
  while (!signal.aborted) {
    const heard = streaming && (await stream.listen(signal));
    if (stream.finished) return stream.finished;
    try {
      const turn = await get(`turns/${id}`);
      if (!isOpen(turn)) return turn;
      // The server answers and was not just away, so it is the stream that does not get through.
      if (!heard && !failures) streaming = false;
      failures = 0;
      view.showProgress(turn);
    } catch (problem) {
      if (!problem.temporary) throw problem;
      failures += 1;
      view.showReconnecting();
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(POLL_MS * (failures || 1), LONGEST_PAUSE_MS)));
  }
  return null;
}

/** EventSource cannot send a bearer token, so the stream is read with fetch. */
class TurnStream {
  finished = null;
  #lastEventId = "0";
  #id;
  #view;

  constructor(id, view) {
    this.#id = id;
    this.#view = view;
  }

  /** Read on from the last event until the stream ends, breaks or falls silent. Tells whether anything came. */
  async listen(signal) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    signal.addEventListener("abort", hangUp);
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    let heard = false;
    try {
      const headers = { Accept: "text/event-stream", Prefer: "progress", "Last-Event-ID": this.#lastEventId };
      const response = await request(`turns/${this.#id}/events`, { headers, signal: connection.signal });
      for await (const frame of framesOf(response)) {
        heard = true;
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        this.#apply(frame);
      }
    } catch {
      // Whatever stopped the stream, the poll that follows finds out how things stand.
    }
    clearTimeout(watchdog);
    signal.removeEventListener("abort", hangUp);
    return heard;
  }

  #apply({ id, event, data }) {
    if (event === "progress") this.#view.showProgress({ status: "running", progress: JSON.parse(data) });
    if (ENDINGS.includes(event)) this.finished = JSON.parse(data);
    this.#lastEventId = id ?? this.#lastEventId;
  }
}

async function* framesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const frames = (rest + chunk.value).split("\n\n");
    rest = frames.pop();
    for (const frame of frames) {
      yield Object.fromEntries(Array.from(frame.matchAll(/^(\w+): (.*)$/gm), (field) => field.slice(1)));
    }
  }
}
