import { announce, phrase } from "./interface.js";
import { showTrouble } from "./trouble.js";

const TICK_MS = 1500;

export function copyOnClick(button, text) {
  const icon = button.querySelector("use");
  button.onclick = async () => {
    if (!(await copy(text))) return showTrouble(phrase("not-copied"));
    announce(phrase("copied"));
    icon.setAttribute("href", "#icon-done");
    setTimeout(() => icon.setAttribute("href", "#icon-copy"), TICK_MS);
  };
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // That interface is missing on plain http, and refused in a frame that was not granted it.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
