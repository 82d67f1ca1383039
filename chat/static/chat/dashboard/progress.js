// Mastery per concept, as a map or as a list, and the card of the concept that is chosen on the map.

import { get } from "../api.js";
import { byId, copyOf, phrase } from "../interface.js";
import { masteryBar } from "../mastery.js";
import { dotted, fill, namesOf, redraw } from "./drawing.js";
import { ConceptMap } from "./map.js";

const MANY_CONCEPTS = 24;

const listOf = ({ due, mastery }) => (due ? "to-review" : mastery === null ? "not-started" : "under-way");

export class Progress {
  #concepts = [];
  #chosen = null;
  #map = new ConceptMap((id) => this.#choose(id === this.#chosen ? null : id));
  #ask;

  /** `ask(message, fields)` adds a turn. */
  constructor(ask) {
    this.#ask = ask;
    byId("progress-views").onchange = ({ target }) => {
      byId("map-view").hidden = target.value !== "map";
      byId("list-view").hidden = target.value !== "list";
    };
    byId("map-filter").onchange = () => this.#showMap();
    byId("close-chosen").onclick = () => {
      this.#map.focus(this.#chosen);
      this.#choose(null);
    };
  }

  async load() {
    // The map is still worth showing without the path's marks.
    const [{ concepts }, { path }] = await Promise.all([get("me/progress"), get("me/path").catch(() => ({}))]);
    const stepOn = ({ id }) => 1 + (path?.steps ?? []).findIndex(({ concept, state }) => concept?.id === id && state === "to_do");
    this.#concepts = concepts.map((concept) => ({ ...concept, step: stepOn(concept) }));
    redraw(byId("progress"), this.#concepts, () => {
      byId("no-concepts").hidden = Boolean(concepts.length);
      byId("some-concepts").hidden = !concepts.length;
      this.#showFilter();
      this.#showMap();
      this.#showLists();
    });
  }

  #showFilter() {
    const filter = byId("map-filter");
    const { value } = filter;
    const [everything, mine] = filter.options;
    const groups = new Set(this.#concepts.map(({ group }) => group).filter(Boolean));
    mine.hidden = mine.disabled = !this.#concepts.some(isInHand);
    filter.replaceChildren(everything, mine, ...[...groups].map((group) => new Option(group, `in:${group}`)));
    filter.hidden = this.#concepts.length <= MANY_CONCEPTS;
    const kept = [...filter.options].find((option) => option.value === value && !option.disabled && !filter.hidden);
    (kept ?? everything).selected = true;
  }

  #showMap() {
    const { value } = byId("map-filter");
    const wanted = (concept) => value === "all" || (value === "mine" ? isInHand(concept) : value === `in:${concept.group}`);
    const shown = this.#concepts.filter(wanted);
    this.#map.show(shown);
    this.#choose(shown.find(({ id }) => id === this.#chosen)?.id ?? null);
  }

  #choose(id) {
    const concept = this.#concepts.find((each) => each.id === id);
    this.#chosen = id;
    byId("chosen").hidden = !concept;
    if (concept) this.#fillCard(concept);
    this.#map.choose(id); // last, so that it can keep the concept clear of the card
  }

  #fillCard(concept) {
    byId("chosen-mastery").replaceChildren(masteryBar(concept.name, concept.mastery));
    const standing = evidenceFor(concept) || phrase("not-started");
    byId("chosen-facts").textContent = dotted(standing, concept.due && phrase("to-review"), stepWords(concept));
    fill(byId("chosen-before"), this.#before(concept));
    const after = namesOf(this.#concepts.filter(({ prerequisites }) => prerequisites.includes(concept.id)));
    fill(byId("chosen-after"), after && phrase("leads-to", { names: after }));
    this.#offerPractice(byId("chosen-practise"), concept);
    byId("chosen-explain").onclick = () => this.#ask(phrase("starter", { topic: concept.name }));
  }

  #showLists() {
    const practisableFirst = [...this.#concepts].sort((one, other) => other.can_practise - one.can_practise);
    for (const list of byId("list-view").querySelectorAll("ul")) {
      const members = practisableFirst.filter((concept) => listOf(concept) === list.id);
      list.replaceChildren(...members.map((concept) => this.#rowFor(concept)));
      list.parentElement.hidden = !members.length;
    }
  }

  #rowFor(concept) {
    const row = copyOf("standing");
    row.prepend(masteryBar(concept.name, concept.mastery));
    row.querySelector(".evidence").textContent = dotted(evidenceFor(concept), stepWords(concept), concept.group, this.#before(concept));
    this.#offerPractice(Object.assign(row.querySelector("button"), { id: `practise-${concept.id}` }), concept);
    return row;
  }

  #before({ prerequisites }) {
    const names = namesOf(this.#concepts.filter(({ id }) => prerequisites.includes(id)));
    return names && phrase("builds-on", { names });
  }

  #offerPractice(button, concept) {
    button.hidden = !concept.can_practise;
    button.ariaLabel = phrase("practise", { concept: concept.name });
    button.onclick = () => this.#ask(button.ariaLabel, { practise: { concept: concept.id } });
  }
}

const isInHand = ({ step, mastery }) => step || mastery !== null;

const stepWords = ({ step }) => step && phrase("on-path", { step });

function evidenceFor({ answers: count, established, scaffold }) {
  if (!count) return "";
  const answers = count === 1 ? phrase("one-answer") : phrase("answers", { count });
  if (!established) return dotted(answers, phrase("early-estimate"));
  return dotted(answers, scaffold && scaffold !== "direct" && phrase(`scaffold-${scaffold}`));
}
