import { get } from "./api.js";
import { Conversation, earlierTurns } from "./conversation.js";
import { buildInterface, byId, chooseLanguage, copyOf, phrase } from "./interface.js";
import { showStatus } from "./status.js";
import { storageOf } from "./storage.js";
import { adoptToken } from "./token.js";
import { showGate } from "./trouble.js";

const STARTERS = 6;

async function load() {
  chooseLanguage();
  const me = await get("me");
  chooseLanguage(me.course.language);
  const storage = storageOf(me);
  return { me, storage, turns: await earlierTurns(storage) };
}

function openChat({ me, storage, turns }) {
  document.title = `${me.course.title} · ${document.title}`;
  byId("course-title").textContent = me.course.title;
  byId("username").textContent = me.username;
  byId("chat").hidden = false;
  showStatus(me);

  const conversation = new Conversation(storage, turns);
  byId("new-conversation").onclick = () => conversation.startAfresh();
  showStarters(me.topics, conversation);
  // In a frame, the focus belongs to the page around it.
  if (window === parent) conversation.composer.focus();
}

function showStarters(topics, conversation) {
  byId(topics.length ? "without-material" : "with-material").remove();
  for (const topic of topics.slice(0, STARTERS)) {
    const starter = copyOf("starter");
    starter.querySelector("span").textContent = topic;
    starter.querySelector("button").onclick = () => conversation.sendFromButton(phrase("starter", { topic }));
    byId("starters").append(starter);
  }
}

adoptToken();
load().finally(buildInterface).then(openChat, showGate);
