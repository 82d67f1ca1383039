// The course's outside tools in the notice, and consent to each that asks. Loaded only where there are some.

import { put } from "./api.js";
import { byId, copyOf, language, phrase, setText } from "./interface.js";
import { prefer, preferred } from "./storage.js";
import { explain } from "./trouble.js";
import { recheck } from "./watch.js";

const described = ({ name, host }) => (host ? `${name} (${host})` : name);
const listed = (names) => new Intl.ListFormat(language()).format(names);

export class ToolServers {
  #key; // of the servers that were offered on this device, so that a refusal is not asked for at each visit
  #asking = [];
  #saves = Promise.resolve();
  #changes = 0; // on their way, and so newer than what a check brings

  constructor(conversation, { username, course }) {
    this.#key = JSON.stringify([username, course.code, "tools"]);
    byId("choose-tools").onclick = () => {
      this.#stopOffering();
      byId("privacy").click();
      byId("tool-choices").querySelector("input").focus();
    };
    byId("dismiss-tools").onclick = () => {
      this.#stopOffering();
      conversation.composer.focus();
    };
  }

  show({ tool_servers: servers, consent }) {
    const names = listed(servers.map(described));
    setText(byId("tools-in-use"), names && phrase("tools-in-use", { names }));
    byId("tools-need-records").hidden = !consent.asked;
    this.#asking = servers.filter(({ asks }) => asks);
    if (!this.#changes) this.#showChoices();
    const offered = (preferred(this.#key) ?? "").split(",").map(Number);
    const unseen = this.#asking.filter(({ id, agreed }) => !agreed && !offered.includes(id));
    byId("tools-offer").hidden = !unseen.length;
    setText(byId("tools-offer-text"), phrase("tools-offer", { names: listed(unseen.map(({ name }) => name)) }));
  }

  /** Rows are kept while they say the same, so that a check does not take the focus. */
  #showChoices() {
    const rows = byId("tool-choices");
    const servers = JSON.stringify(this.#asking.map((server) => [server.id, described(server)]));
    if (rows.dataset.servers !== servers) rows.replaceChildren(...this.#asking.map((server) => this.#rowFor(server)));
    rows.dataset.servers = servers;
    rows.querySelectorAll("input").forEach((input, at) => (input.checked = this.#asking[at].agreed));
    byId("tool-consents").hidden = !this.#asking.length;
  }

  #rowFor({ id, name, host }) {
    const row = copyOf("tool-choice");
    row.querySelector("b").textContent = name;
    row.querySelector("small").textContent = host;
    row.querySelector("input").onchange = ({ target }) => this.#save(id, target);
    return row;
  }

  /** One after another, so that the last change is the one that stays. */
  #save(id, input) {
    const agreed = input.checked;
    this.#stopOffering();
    this.#changes += 1;
    byId("first-use-trouble").textContent = "";
    this.#saves = this.#saves.then(async () => {
      try {
        await put(`me/tool-servers/${id}`, { agreed });
      } catch (problem) {
        input.checked = !agreed;
        byId("privacy").click(); // a failed withdrawal must not go unseen, if they have closed the notice
        byId("first-use-trouble").textContent = `${phrase("not-chosen")} ${explain(problem)}`;
      }
      await recheck();
      this.#changes -= 1;
    });
  }

  #stopOffering() {
    prefer(this.#key, this.#asking.map(({ id }) => id).join());
    byId("tools-offer").hidden = true;
  }
}
