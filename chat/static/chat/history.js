// The list of conversations. It asks the server only while somebody can see it.

import { get, post } from "./api.js";
import { confirmDeletion } from "./history/deleting.js";
import { Entry } from "./history/entry.js";
import { clearListTrouble, showListTrouble } from "./history/trouble.js";
import { announce, byId, copyOf, language, phrase, setText } from "./interface.js";
import { explain, showTrouble } from "./trouble.js";

const PAGE = 30;
const LARGEST_PAGE = 100;
const TYPING_MS = 250;

export class History {
  #conversation;
  #search = byId("history-search");
  #entries = new Map(); // by id, in the order shown
  #unread = [];
  #words = ""; // that the entries were found by
  #next = null;
  #inSight = false;
  #requests = 0;
  #loading = false;
  #typing;
  #ends = new IntersectionObserver((sightings) => sightings.at(-1).isIntersecting && this.#loadMore());

  constructor(conversation) {
    this.#conversation = conversation;
    conversation.addEventListener("turn", () => this.#refresh());
    conversation.addEventListener("opened", () => (this.#entries.has(conversation.id) ? this.#mark() : this.#refresh()));
    document.addEventListener("visibilitychange", () => this.#refresh());
    new IntersectionObserver((sightings) => {
      this.#inSight = sightings.at(-1).isIntersecting;
      this.#refresh();
    }).observe(byId("history"));
    this.#search.oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#refresh(), TYPING_MS);
    };
    byId("history-more").onclick = () => this.#loadMore();
    document.addEventListener("gate", () => byId("history-menu").togglePopover(false));
  }

  show(me) {
    this.#unread = me.teacher.unread ?? [];
    this.#mark();
  }

  #refresh() {
    if (!this.#inSight || document.hidden) return;
    const words = this.#search.value.trim();
    // As many as are shown, so that the list does not shrink under its reader.
    const shown = words === this.#words ? this.#entries.size + 1 : 0;
    this.#load(words, { limit: Math.min(Math.max(shown, PAGE), LARGEST_PAGE) });
  }

  #loadMore() {
    if (this.#next && !this.#loading) this.#load(this.#words, { limit: PAGE, cursor: this.#next });
  }

  async #load(words, paging) {
    const request = ++this.#requests;
    this.#loading = true;
    try {
      const page = await fetchPage(words, paging);
      // Redrawing would take the field from under a student who is renaming, and undo the new name.
      const renaming = [...this.#entries.values()].find((entry) => entry.renaming)?.renaming;
      await renaming;
      if (request !== this.#requests) return;
      if (renaming) this.#load(words, paging);
      else this.#take(page, words, Boolean(paging.cursor));
    } catch (problem) {
      if (request === this.#requests) showListTrouble(phrase("history-not-loaded"), problem, () => this.#load(words, paging));
    } finally {
      if (request === this.#requests) this.#loading = false;
    }
  }

  #take({ conversations, next }, words, adds) {
    const known = this.#entries;
    const wantedMore = document.activeElement === byId("history-more");
    this.#entries = new Map(adds ? known : []);
    for (const data of conversations) this.#entries.set(data.id, (known.get(data.id) ?? this.#newEntry()).fill(data));
    if (words !== this.#words) byId("history-scroller").scrollTop = 0;
    [this.#words, this.#next] = [words, next];
    clearListTrouble();
    this.#draw();
    if (adds && wantedMore) this.#entries.get(conversations[0]?.id)?.focus();
    const count = `${this.#entries.size}${next ? "+" : ""}`;
    if (words && this.#entries.size) setText(byId("history-announcer"), phrase("history-found", { count }));
    // Watched afresh, as the end may still be in sight.
    this.#ends.disconnect();
    this.#ends.observe(byId("history-more"));
  }

  #newEntry() {
    return new Entry({
      open: (entry) => this.#open(entry),
      remove: (entry) => confirmDeletion(entry, () => this.#forget(entry)),
    });
  }

  #draw() {
    const focused = byId("history").contains(document.activeElement) && document.activeElement;
    const days = new Map();
    for (const entry of this.#entries.values()) {
      const day = nameOfDay(new Date(entry.data.active_at));
      if (!days.has(day)) days.set(day, sectionFor(day));
      days.get(day).querySelector("ul").append(entry.element);
    }
    byId("history-days").replaceChildren(...days.values());
    byId("history-more").hidden = !this.#next;
    const nothing = this.#words ? phrase("history-no-match", { words: this.#words }) : phrase("history-empty");
    setText(byId("history-status"), this.#entries.size ? "" : nothing);
    this.#mark();
    if (focused) (focused.checkVisibility() ? focused : this.#search).focus({ preventScroll: true });
  }

  #mark() {
    for (const [id, entry] of this.#entries) entry.mark(id === this.#conversation.id, this.#unread.includes(id));
  }

  async #open({ data: { id, snippet } }) {
    try {
      if (id !== this.#conversation.id) await this.#conversation.open(id);
      this.#conversation.composer.focus();
      if (snippet) byId(snippet.turn)?.scrollIntoView({ behavior: "instant" });
    } catch (problem) {
      const retry = problem.temporary ? () => this.#open({ data: { id, snippet } }) : null;
      showTrouble(`${phrase("history-not-opened")} ${explain(problem)}`, { retry });
      if (problem.status === 404) this.#refresh(); // deleted in another tab
    }
  }

  #forget({ data: { id } }) {
    const ids = [...this.#entries.keys()];
    const neighbour = this.#entries.get(ids[ids.indexOf(id) + 1] ?? ids[ids.indexOf(id) - 1]);
    this.#entries.delete(id);
    this.#draw();
    (neighbour ?? this.#search).focus();
    if (id === this.#conversation.id) {
      this.#conversation.startAfresh();
      announce(phrase("history-deleted"));
    } else {
      byId("history-announcer").textContent = phrase("history-deleted");
      this.#refresh(); // an answer that is on its way may still list it
    }
  }
}

/** Search words go in the body, which proxies do not log. */
function fetchPage(words, paging) {
  return words ? post("conversations", { q: words, ...paging }) : get(`conversations?${new URLSearchParams(paging)}`);
}

function sectionFor(day) {
  const section = copyOf("history-day");
  section.querySelector("h2").textContent = day;
  return section;
}

function nameOfDay(date) {
  const now = new Date();
  const daysAgo = Math.round((new Date(now.toDateString()) - new Date(date.toDateString())) / 86_400_000);
  if (daysAgo <= 1) return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(daysAgo > 0 ? -1 : 0, "day");
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language(), { weekday: "short", day: "numeric", month: "short", year });
}
