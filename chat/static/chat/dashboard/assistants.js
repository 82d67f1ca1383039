// Tokens for the student's own assistants. A new one stays on the page only until its section or the panel closes.

import { get, post, remove } from "../api.js";
import { copyOnClick } from "../clipboard.js";
import { byId, copyOf, language } from "../interface.js";

const PATH = "me/assistant-tokens";

/** `attempt(action)` reports an action that fails. */
export function setUpAssistants(attempt) {
  const [section, form, issued, list] = ["assistants", "new-assistant", "issued", "assistant-tokens"].map(byId);
  let shownId;
  let creating = false;

  function reveal({ id, token } = {}) {
    const texts = [`${location.origin}/mcp?lang=${language()}`, token ?? ""];
    issued.querySelectorAll(".memory").forEach((row, index) => {
      row.querySelector("code").textContent = texts[index];
      copyOnClick(row.querySelector("button"), texts[index]);
    });
    issued.hidden = !token;
    shownId = id;
  }

  function rowFor({ id, name, expires_at }) {
    const row = copyOf("assistant-token");
    const button = row.querySelector("button");
    row.querySelector("span").textContent = name;
    row.querySelector("time").textContent = new Date(expires_at).toLocaleDateString(language(), { dateStyle: "medium" });
    button.ariaLabel = `${button.textContent}: ${name}`;
    button.onclick = () => attempt(() => revoke(id, row));
    return row;
  }

  async function revoke(id, row) {
    await remove(`${PATH}/${id}`).catch((problem) => problem.status === 404 || Promise.reject(problem));
    if (id === shownId) reveal();
    section.querySelector("summary").focus();
    row.remove();
  }

  async function create() {
    creating = true;
    const made = await post(PATH, { name: form.elements[0].value }).finally(() => (creating = false));
    list.append(rowFor(made));
    form.reset();
    reveal(made);
    issued.focus();
  }

  section.ontoggle = () => {
    if (!section.open) return reveal();
    attempt(async () => list.replaceChildren(...(await get(PATH)).tokens.map(rowFor)));
  };
  section.onchange = (event) => event.stopPropagation(); // the profile around it would save the name as a preference
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!creating) attempt(create);
  };
  byId("learning").addEventListener("close", ({ target }) => target.open || (section.open = false));
}
