// What the student can expect: the state of the model, and how many messages are left.

import { byId, language, phrase, setText } from "./interface.js";

const FEW_MESSAGES = 10;

export const isPreparing = (model) => model?.state === "fetching" || model?.state === "loading";

export function showStatus({ model, quota }) {
  showModel(model, isPreparing(model) || model?.state === "failed");
  showQuota(quota);
}

function showModel(model, matters) {
  byId("model").hidden = !matters;
  if (!matters) return;
  setText(byId("model-state"), phrase(`model-${model.state}`));
  byId("model-download").hidden = model.state !== "fetching" || !model.total_bytes;
  byId("model-progress").value = model.done_bytes / (model.total_bytes || 1);
  const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString(language());
  const sizes = { done: megabytes(model.done_bytes), total: megabytes(model.total_bytes) };
  byId("model-size").textContent = phrase("model-size", sizes);
}

function showQuota({ left_today: count, resets_at: resetsAt }) {
  const moment = new Date(resetsAt);
  const day = moment.toLocaleDateString(language(), { weekday: "long" });
  const time = moment.toLocaleTimeString(language(), { timeStyle: "short" });
  const text = phrase(count ? "quota-low" : "quota-spent", { count, day, time });
  setText(byId("quota"), count <= FEW_MESSAGES ? text : "");
}
