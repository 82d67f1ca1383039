// The server's templates: their language, their phrases and their parts.

import { hosted } from "./host.js";
import { preferred } from "./storage.js";

export const byId = (id) => document.getElementById(id);

export const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

export const language = () => document.documentElement.lang;

/** Use the language in `?lang=`, else the student's choice, else the course's, else the browser's. */
export function chooseLanguage(courseLanguage) {
  const offered = [...document.querySelectorAll("template[lang]")].map((template) => template.lang);
  const chosen = hosted ? null : preferred("language");
  const wanted = [new URLSearchParams(location.search).get("lang"), chosen, courseLanguage, language()];
  const codes = wanted.map((code) => code?.toLowerCase().split(/[-_]/)[0]);
  document.documentElement.lang = codes.find((code) => offered.includes(code));
}

export function buildInterface() {
  document.body.append(document.querySelector(`template[lang="${language()}"]`).content.cloneNode(true));
}

export function phrase(name, values = {}) {
  const text = document.querySelector(`data[value="${name}"]`).textContent;
  return text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** A screen reader repeats a live region whenever it is written, even with the same words. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Say something to a screen reader alone. */
export function announce(text) {
  byId("announcer").textContent = text;
}
