// What is due: the student's own deadlines in Moodle, in their time zone there, and the concepts to review.

import { get } from "../api.js";
import { closeDashboard } from "../dashboard.js";
import { byId, copyOf, language, phrase } from "../interface.js";
import { fill, fillLink, redraw } from "./drawing.js";

const DAY_MS = 86_400_000;

let timeZone;

export class Due {
  #ask;

  /** `ask(message, fields)` adds a turn. */
  constructor(ask) {
    this.#ask = ask;
    byId("due-choose").onclick = () => {
      if (byId("learning").matches(":modal")) closeDashboard();
      if (byId("consent").hidden) byId("privacy").click();
      byId("consent").focus();
    };
  }

  async load() {
    const due = await get("me/due");
    timeZone = due.time_zone;
    redraw(byId("deadlines"), [due, dayOf(Date.now())], () => this.#draw(due));
  }

  #draw({ state, as_of: asOf, deadlines, reviews }) {
    const nothing = state === "ok" && !deadlines.length;
    const note = asOf ? phrase("due-as-of", { time: moment(asOf) }) : state === "ok" ? "" : phrase(`due-${state}`);
    fill(byId("due-note"), note);
    byId("nothing-due").hidden = !nothing;
    byId("due-choose").hidden = state !== "no_consent" || byId("privacy").hidden;
    const rows = deadlines
      .map((deadline, index) => ({ ...deadline, id: `deadline-${index}` }))
      .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
    const list = (id, items) => {
      byId(id).replaceChildren(...items);
      byId(id).parentElement.hidden = !items.length;
    };
    list("overdue", rows.filter((each) => each.overdue).map(deadlineRow));
    list("coming-up", rows.filter((each) => !each.overdue).map(deadlineRow));
    list("reviews", reviews.map((concept) => this.#reviewRow(concept)));
    fill(byId("due-zone"), deadlines.length ? phrase("due-zone", { zone: timeZone }) : "");
  }

  #reviewRow({ id, name }) {
    const row = copyOf("review");
    const message = phrase("practise", { concept: name });
    row.querySelector("span").textContent = name;
    const onclick = () => this.#ask(message, { practise: { concept: id } });
    Object.assign(row.querySelector("button"), { id: `review-${id}`, ariaLabel: message, onclick });
    return row;
  }
}

function deadlineRow({ id, name, url, at, occasion }) {
  const row = copyOf("deadline");
  row.querySelector(".month").textContent = format(at, { month: "short" });
  row.querySelector(".day").textContent = format(at, { day: "numeric" });
  fillLink(Object.assign(row.querySelector("a"), { id }), name, url);
  row.querySelector("small").textContent = phrase(`occasion-${occasion}`, { time: moment(at) });
  row.querySelector(".distance").textContent = fromToday(at);
  return row;
}

const format = (at, options) => new Date(at).toLocaleString(language(), { ...options, timeZone });

const moment = (at) => format(at, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** The calendar day as a number, so that "tomorrow" is the next date and not the next 24 hours. */
function dayOf(at) {
  const parts = new Intl.DateTimeFormat("en", { timeZone }).formatToParts(new Date(at));
  const { year, month, day } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return Date.UTC(year, month - 1, day) / DAY_MS;
}

function fromToday(at) {
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(dayOf(at) - dayOf(Date.now()), "day");
}
