// The one place where HTML enters the page. It comes from the server's renderer and from nowhere else.

import { copyOnClick } from "./clipboard.js";
import { aimLink } from "./host.js";
import { copyOf } from "./interface.js";

const ON_DEMAND = new Map([["mathematics", "math"], ["highlighting", "pre span"]]);

export function proseOf(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const [name, selector] of ON_DEMAND) if (content.querySelector(selector)) loadStyles(name);
  for (const block of content.querySelectorAll("pre")) {
    const frame = copyOf("code");
    frame.querySelector("span").textContent = block.firstElementChild.className.replace("language-", "");
    copyOnClick(frame.querySelector("button"), block.textContent);
    block.replaceWith(frame);
    frame.append(block);
  }
  content.querySelectorAll("a").forEach(aimLink);
  // These scroll sideways on a narrow screen, which a keyboard must be able to do too.
  for (const wide of content.querySelectorAll("pre, table, .formula")) wide.tabIndex = 0;
  return content;
}

function loadStyles(name) {
  ON_DEMAND.delete(name);
  const { classList } = document.documentElement;
  const link = copyOf(`${name}-styles`);
  classList.add(`awaiting-${name}`);
  link.onload = link.onerror = () => classList.remove(`awaiting-${name}`);
  document.head.append(link);
}
