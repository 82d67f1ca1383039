// The student's copy of their data, and its erasure.

import { request } from "../api.js";
import { byId } from "../interface.js";
import { forgetKept } from "../storage.js";

const PATIENCE_MS = 600_000; // the copy holds every attached file
const patiently = (method) => request("me/data", { method, signal: AbortSignal.timeout(PATIENCE_MS) });

/** `attempt(action)` reports an action that fails. */
export function setUpOwnData(attempt) {
  const [section, opener, question] = ["own-data", "erase-data", "erasing"].map(byId);

  function ask(open) {
    question.hidden = !open;
    opener.ariaExpanded = open;
  }

  /** A second press does nothing. Disabling the button would take the focus from it. */
  function onPress(button, action) {
    button.onclick = async () => {
      if (button.ariaDisabled === "true") return;
      button.ariaDisabled = true;
      await attempt(action);
      button.ariaDisabled = false;
    };
  }

  onPress(byId("download-data"), download);
  onPress(byId("erasing-confirm"), erase);
  opener.onclick = () => {
    ask(true);
    question.focus();
  };
  byId("erasing-cancel").onclick = () => {
    ask(false);
    opener.focus();
  };
  section.ontoggle = () => ask(false);
}

async function download() {
  const href = URL.createObjectURL(await (await patiently("GET")).blob());
  Object.assign(document.createElement("a"), { href, download: "ela-tutor-data.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function erase() {
  await patiently("DELETE");
  forgetKept();
  location.reload(); // every part of the page may still show something of theirs
}
