// How the page looks: the student's theme and language, and the institution's name, colour and logo.

import { showColours } from "./colours.js";
import { tellHost } from "./host.js";
import { byId, language, setText } from "./interface.js";
import { prefer, preferred } from "./storage.js";

const root = document.documentElement;
const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

export function followTheme() {
  const follow = () => showTheme(preferred("theme") ?? "device");
  deviceIsDark.onchange = follow;
  addEventListener("storage", follow); // chosen in another tab
  follow();
}

function showTheme(theme) {
  root.dataset.theme = theme;
  for (const choice of document.getElementsByName("theme")) choice.checked = choice.value === theme;
  const ofDevice = deviceIsDark.matches ? "dark" : "light";
  tellHost("theme", { scheme: theme === "device" ? ofDevice : theme });
}

export function setUpChoices() {
  showTheme(root.dataset.theme);
  byId("themes").onchange = ({ target }) => {
    prefer("theme", target.value);
    showTheme(target.value);
  };
  for (const button of byId("languages").children) {
    button.ariaPressed = button.lang === language();
    button.onclick = () => button.lang === language() || switchLanguage(button.lang);
  }
}

/** The conversation and whatever is typed outlast the reload. */
function switchLanguage(code) {
  prefer("language", code);
  const address = new URL(location);
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  location.reload();
}

export function showInstitution({ name, logo, colours }) {
  showColours(colours);
  setText(byId("institution"), name);
  for (const image of document.querySelectorAll("img.logo")) {
    image.hidden = !logo;
    if (logo && image.getAttribute("src") !== logo) image.src = logo;
  }
}
