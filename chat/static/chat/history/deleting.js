// Asking before a conversation is erased.

import { remove } from "../api.js";
import { byId, phrase } from "../interface.js";
import { explain } from "../trouble.js";

document.addEventListener("gate", () => byId("deleting").close());

export function confirmDeletion(entry, deleted) {
  const dialog = byId("deleting");
  let asked = false;
  byId("deleting-name").textContent = entry.title;
  byId("deleting-trouble").textContent = "";
  byId("deleting-cancel").onclick = () => dialog.close();
  byId("deleting-confirm").onclick = async () => {
    if (asked) return;
    asked = true;
    try {
      await remove(`conversations/${entry.data.id}`).catch(unlessGone);
      dialog.close();
      deleted();
    } catch (problem) {
      asked = false;
      byId("deleting-trouble").textContent = `${phrase("history-not-deleted")} ${explain(problem)}`;
    }
  };
  dialog.showModal();
}

function unlessGone(problem) {
  if (problem.status !== 404) throw problem;
}
