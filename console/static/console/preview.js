// Keeps the list beside a preview's chat up to date.

const EVERY_MS = 3000;
const list = document.getElementById("preview-turns");
let shown = null;

setInterval(async () => {
  // Only while the chat is in use: each request also makes this the console's current course.
  if (!document.hasFocus()) return;
  const response = await fetch(list.dataset.source, { redirect: "error" }).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  if (html !== shown) list.innerHTML = shown = html;
}, EVERY_MS);
