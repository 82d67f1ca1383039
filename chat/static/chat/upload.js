// Sending one file. Only XMLHttpRequest tells how far an upload has got.

import { Problem } from "./http.js";
import { language } from "./interface.js";
import { currentToken, giveUpToken } from "./token.js";

const SILENCE_MS = 90_000; // a slow upload may take as long as it needs, while it keeps moving

export async function upload(file, signal, onProgress) {
  const token = await currentToken();
  try {
    return await send(file, token, signal, onProgress);
  } catch (problem) {
    if (problem.status !== 401 || !giveUpToken(token)) throw problem;
    return send(file, await currentToken(), signal, onProgress);
  }
}

function send(file, token, signal, onProgress) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Problem());
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let silence = setTimeout(abort, SILENCE_MS);
    signal.addEventListener("abort", abort);
    request.upload.onprogress = ({ loaded, total }) => {
      clearTimeout(silence);
      silence = setTimeout(abort, SILENCE_MS);
      onProgress(loaded / total);
    };
    request.onloadend = () => {
      clearTimeout(silence);
      if (request.status === 201 && request.response) resolve(request.response);
      else reject(new Problem(request.response?.detail ? request.response : { status: request.status }));
    };
    request.open("POST", "/api/v1/attachments");
    request.responseType = "json";
    request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.setRequestHeader("Accept-Language", language());
    const form = new FormData();
    form.append("file", file);
    request.send(form);
  });
}
