// The launcher and panel that Moodle's plugin puts on a page. Until it is opened it asks the tutor only for its colours.
// host.js is the other end of its messages.

(() => {
  "use strict";

  const ID = "ela-tutor"; // also the fragment with which a link opens the panel
  const COLOURS_WAIT_MS = 1500;
  if (document.getElementById(ID)) return;

  const { src, dataset } = document.currentScript;
  const tutor = new URL(src).origin;
  const moodle = new URL("../..", new URL(dataset.ticketUrl, location)).href.slice(0, -1);
  const alone = "alone" in dataset; // on the mobile app's page, which holds nothing else
  const phone = matchMedia("(max-width: 640px), (max-height: 480px)");
  // The plugin translates these, from 0.4.0 on.
  const words = {
    language: "en",
    open: "Ask the tutor",
    panel: "Course tutor",
    close: "Close the tutor",
    enlarge: "Enlarge the panel",
    shrink: "Shrink the panel",
    ...JSON.parse(dataset.words ?? "{}"),
  };
  const ICONS = {
    tutor: "M12 7c-2-1.6-5-2-8.5-2v13c3.5 0 6.5.4 8.5 2 2-1.6 5-2 8.5-2V5C17 5 14 5.4 12 7zv13",
    close: "M6 6l12 12M18 6 6 18",
    enlarge: "M5 12V5h7M19 12v7h-7",
    shrink: "M10 3v7H3M14 21v-7h7",
  };

  // A shadow's !important outranks the page's. There is no rem, which is the page's to define.
  // Moodle's help button takes 64px of the corner on pages 576px wide or more. Its dialogues start at z-index 1050.
  const STYLE = `
    :host { all: initial !important; display: contents !important; direction: ltr !important; }
    :host::before, :host::after { content: none !important; }
    @layer { :host { --accent: #0f6b62; --on-accent: #fff; --lift: 0px; } }
    :host(.lifted) { --lift: 80px; }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    button { display: flex; align-items: center; justify-content: center; padding: 0; border: 0; cursor: pointer; }
    button:focus-visible { outline: 2px solid; outline-offset: -2px; }
    svg { width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.8;
      stroke-linecap: round; stroke-linejoin: round; }
    .launcher { position: fixed; z-index: 1020; right: 80px; bottom: calc(26px + var(--lift)); gap: 8px; height: 44px;
      padding: 0 18px 0 15px; border: 1px solid transparent; border-radius: 22px; background: var(--accent);
      color: var(--on-accent); font: 600 15px system-ui, sans-serif; box-shadow: 0 3px 12px rgb(0 0 0 / 25%); }
    .launcher:hover { filter: brightness(0.94); }
    .launcher:focus-visible { outline: 2px solid #1e2020; outline-offset: 2px; box-shadow: 0 0 0 6px #fff; }
    dialog { position: fixed; z-index: 1035; inset: auto 16px calc(16px + var(--lift)) auto; width: 432px;
      height: min(736px, 100dvh - 88px - var(--lift)); max-width: none; max-height: none; margin: 0; padding: 0;
      overflow: visible; border: 0; border-radius: 16px; color-scheme: light dark;
      background: light-dark(#fdfdfc, #19191a); color: light-dark(#5b5f5e, #a9a9ac);
      box-shadow: 0 0 0 1px rgb(128 128 128 / 25%), 0 12px 40px rgb(0 0 0 / 25%); }
    .large { width: min(1080px, 100% - 40px); height: calc(100dvh - 88px - var(--lift)); }
    .whole { inset: var(--top, 0) 0 auto; width: 100%; height: var(--height, 100dvh); border-radius: 0; box-shadow: none; }
    .whole::backdrop { background: light-dark(#fdfdfc, #19191a); }
    iframe { display: block; width: 100%; height: 100%; border: 0; border-radius: inherit; }
    dialog button { position: absolute; border-radius: 50%; color: inherit; }
    dialog button:hover { color: CanvasText; }
    .close { top: 9px; right: 8px; width: 42px; height: 42px; background: none; }
    .close:hover { background: rgb(128 128 128 / 18%); }
    .resize { top: -12px; left: -12px; width: 28px; height: 28px; background: inherit;
      box-shadow: 0 0 0 1px rgb(128 128 128 / 35%), 0 2px 6px rgb(0 0 0 / 18%); }
    .resize svg { width: 16px; height: 16px; stroke-width: 2.2; }
    .whole .resize { display: none; }
    @media (max-width: 575px) {
      .launcher { right: 16px; bottom: calc(16px + var(--lift)); width: 52px; height: 52px; padding: 0; border-radius: 50%; }
      .launcher span { display: none; }
    }
    @media print { .launcher, dialog { display: none; } }`;

  function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function icon(name) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    svg.setAttribute("aria-hidden", true);
    path.setAttribute("d", ICONS[name]);
    svg.append(path);
    return svg;
  }

  function label(button, name) {
    button.title = button.ariaLabel = words[name];
    button.replaceChildren(icon(name));
    return button;
  }

  // Made by script, so that a Moodle whose policy forbids inline styles and markup allows them.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  const shadowOf = (host) => Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });

  const launcher = make(
    "button",
    { className: "launcher", ariaLabel: words.open, ariaHasPopup: "dialog", ariaExpanded: "false", hidden: true },
    icon("tutor"),
    make("span", {}, words.open),
  );
  const closer = label(make("button", { className: "close", hidden: alone }), "close");
  const resizer = make("button", { className: "resize" });
  const panel = make("dialog", { ariaLabel: words.panel }, resizer, closer);
  const colours = make("link", { rel: "stylesheet", referrerPolicy: "no-referrer" });
  colours.href = `${tutor}/chat/launcher.css?${new URLSearchParams({ moodle })}`;
  // Two shadows, because the page can set variables such as --accent on the outer element.
  const element = make("div", { id: ID, lang: words.language });
  const inner = shadowOf(element).appendChild(make("div"));
  const root = shadowOf(inner);
  root.append(colours, launcher, panel);
  let frame = null;
  let listening = false;

  // The ticket's address names the course and this Moodle session, so another course or person starts afresh.
  const storageKey = `ela-tutor:${dataset.ticketUrl}`;
  let state = recalled();

  function recalled() {
    const fresh = { open: false, large: false, scheme: "", kept: {} };
    try {
      return JSON.parse(sessionStorage.getItem(storageKey)) ?? fresh;
    } catch {
      return fresh;
    }
  }

  function remember(changes) {
    state = { ...state, ...changes };
    try {
      sessionStorage.setItem(storageKey, JSON.stringify(state));
    } catch {
      // It lasts until the student leaves this page.
    }
  }

  function tell(type, fields = {}) {
    if (listening) frame.contentWindow.postMessage({ type, ...fields }, tutor);
  }

  function showFrame() {
    launcher.setAttribute("aria-expanded", true);
    if (frame) return tell("panel", { open: true });
    const query = new URLSearchParams({ lang: dataset.lang ?? "", host: location.origin });
    frame = make("iframe", { title: words.panel, allow: "clipboard-write" });
    frame.src = `${tutor}/chat?${query}`;
    panel.append(frame);
  }

  /** An on-screen keyboard covers the page without resizing it, and only this window can see how much is left. */
  function arrange() {
    const { offsetTop, height, scale } = visualViewport;
    const zoomed = scale > 1.01;
    panel.style.setProperty("--top", zoomed ? "" : `${offsetTop}px`);
    panel.style.setProperty("--height", zoomed ? "" : `${height}px`);
    panel.className = alone || phone.matches ? "whole" : state.large ? "large" : "";
    panel.style.colorScheme = state.scheme;
  }

  function resize(large) {
    remember({ large });
    label(resizer, large ? "shrink" : "enlarge");
    arrange();
  }

  function open() {
    if (!panel.open) panel[phone.matches && !alone ? "showModal" : "show"]();
    showFrame();
    remember({ open: true });
    frame.focus();
    tell("focus");
  }

  function openIfLinkedTo() {
    if (location.hash !== `#${ID}`) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    open();
  }

  function close() {
    if (!alone) panel.close();
  }

  function closed() {
    showLauncher();
    launcher.setAttribute("aria-expanded", false);
    launcher.focus();
    remember({ open: false });
    tell("panel", { open: false });
  }

  function showLauncher() {
    launcher.hidden = alone;
  }

  /** Moodle sets this class while a bar of buttons runs along the bottom. */
  function clearFooter() {
    inner.classList.toggle("lifted", document.body.classList.contains("hasstickyfooter"));
  }

  /** Of the query only `id` is passed on: the rest may hold the session's key, or what was searched for. */
  function currentPage() {
    const url = new URL(location.origin + location.pathname);
    const id = new URLSearchParams(location.search).get("id");
    if (id) url.searchParams.set("id", id);
    const title = Array.from(dataset.title ?? document.title).slice(0, 500).join("");
    return { title, url: url.href.slice(0, 2000), module: Number(dataset.module) || null };
  }

  async function fetchTicket() {
    try {
      const response = await fetch(dataset.ticketUrl, { method: "POST", redirect: "manual" });
      if (response.type === "opaqueredirect") return { status: 401 }; // to a login page
      return { status: response.status, ticket: response.ok ? (await response.json()).ticket : null };
    } catch {
      return { status: 503 };
    }
  }

  addEventListener("message", async ({ source, origin, data }) => {
    if (!frame || source !== frame.contentWindow || origin !== tutor) return;
    listening = true;
    if (data.type === "hello") tell("hello", { page: currentPage(), kept: state.kept });
    if (data.type === "ticket") tell("ticket", await fetchTicket());
    if (data.type === "ready" && root.activeElement === frame) tell("focus");
    if (data.type === "keep") remember({ kept: { ...state.kept, [data.name]: data.value } });
    if (data.type === "theme") {
      remember({ scheme: data.scheme });
      arrange();
    }
    if (data.type === "close") close();
    if (data.type === "reload") location.reload();
  });
  addEventListener("focus", () => tell("panel", { open: panel.open }));
  addEventListener("hashchange", openIfLinkedTo);
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, arrange);
  launcher.onclick = open;
  closer.onclick = close;
  resizer.onclick = () => resize(!state.large);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && close());
  panel.onclose = closed;
  // Shown once it has its colour, so that it never flashes another.
  colours.onload = colours.onerror = showLauncher;
  setTimeout(showLauncher, COLOURS_WAIT_MS);
  new MutationObserver(clearFooter).observe(document.body, { attributeFilter: ["class"] });

  clearFooter();
  resize(state.large);
  document.body.append(element);
  openIfLinkedTo();
  // Without taking the focus; and not on a phone, where it would cover the page that the student just asked for.
  if (alone || (state.open && !phone.matches)) {
    panel.open = true;
    showFrame();
  }
})();
