// What an empty conversation offers to start with.

import { byId, copyOf, phrase } from "./interface.js";

const STARTERS = 6;

export class Starters {
  #conversation;

  constructor(conversation, page) {
    this.#conversation = conversation;
    byId("due").onclick = () => conversation.sendFromButton(phrase("due"));
    byId("quiz-me").onclick = () => conversation.sendFromButton(phrase("quiz-me"), { practise: {} });
  }

  show(me) {
    byId("due").hidden = !me.has_records;
    if (!byId("chat").hidden) return;
    const topics = me.topics.slice(0, STARTERS - (me.has_records ? 2 : 1));
    byId("with-material").hidden = byId("quiz-me").hidden = !topics.length;
    byId("without-material").hidden = Boolean(topics.length);
    const starters = topics.map((topic) => {
      const starter = copyOf("starter");
      starter.querySelector("span").textContent = topic;
      starter.querySelector("button").onclick = () => this.#conversation.sendFromButton(phrase("starter", { topic }));
      return starter;
    });
    byId("starters").replaceChildren(byId("due"), ...starters, byId("quiz-me"));
  }
}
