// The launcher and panel that Moodle's plugin puts on a page. It asks the tutor for nothing until it is opened.
// host.js is the other end of its messages.

(() => {
  "use strict";

  const { src, dataset } = document.currentScript;
  const tutor = new URL(src).origin;
  const WORDS = {
    en: { open: "Ask the tutor", panel: "Course tutor", close: "Close the tutor" },
    es: { open: "Pregunta al tutor", panel: "Tutor del curso", close: "Cerrar el tutor" },
  };
  const language = /^es($|[-_])/i.test(dataset.lang) ? "es" : "en";
  const words = WORDS[language];
  const phone = matchMedia("(max-width: 40rem), (max-height: 30rem)");

  // Moodle's help button takes 4rem of the corner on pages 576px wide or more. Its dialogues start at z-index 1050.
  const STYLE = `
    * { box-sizing: border-box; }
    button { display: flex; align-items: center; justify-content: center; border: 0; cursor: pointer; }
    button:focus-visible { outline: 2px solid #0f6b62; outline-offset: 2px; }
    svg { width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.8;
      stroke-linecap: round; stroke-linejoin: round; }
    .launcher { position: fixed; z-index: 1020; inset-inline-end: 5rem; bottom: calc(1.625rem + var(--lift, 0px));
      gap: 8px; height: 44px; padding: 0 18px 0 15px; border-radius: 22px; background: #0f6b62; color: #fff;
      font: 600 15px system-ui, sans-serif; box-shadow: 0 3px 12px rgb(0 0 0 / 25%); }
    .launcher:hover { background: #0b544d; }
    dialog { position: fixed; z-index: 1035; inset: auto; inset-inline-end: 1rem; bottom: calc(1rem + var(--lift, 0px));
      width: 27rem; height: min(46rem, 100dvh - 5.5rem - var(--lift, 0px)); max-width: none; max-height: none;
      margin: 0; padding: 0; overflow: hidden; border: 0; border-radius: 16px; color-scheme: light dark;
      box-shadow: 0 0 0 1px rgb(0 0 0 / 10%), 0 12px 40px rgb(0 0 0 / 25%); }
    iframe { display: block; width: 100%; height: 100%; border: 0; }
    .close { position: absolute; top: 9px; right: 8px; width: 42px; height: 42px; border-radius: 50%;
      background: none; color: inherit; }
    .close:hover { background: rgb(128 128 128 / 18%); }
    .close:focus-visible { outline-color: currentColor; outline-offset: -2px; }
    @media ${phone.media} { dialog { inset: 0; width: 100%; height: 100dvh; border-radius: 0; } }
    @media (max-width: 575px) {
      .launcher { inset-inline-end: 1rem; bottom: calc(1rem + var(--lift, 0px)); width: 52px; height: 52px; padding: 0;
        border-radius: 50%; }
      .launcher span { display: none; }
    }
    @media print { .launcher, dialog { display: none; } }`;

  const element = Object.assign(document.createElement("div"), { id: "ela-tutor", lang: language });
  const root = element.attachShadow({ mode: "open" });
  root.innerHTML = `
    <style>${STYLE}</style>
    <button class="launcher" aria-label="${words.open}" aria-haspopup="dialog" aria-expanded="false">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 7c-2-1.6-5-2-8.5-2v13c3.5 0 6.5.4 8.5 2 2-1.6 5-2 8.5-2V5C17 5 14 5.4 12 7zv13"/>
      </svg>
      <span>${words.open}</span>
    </button>
    <dialog aria-label="${words.panel}">
      <button class="close" aria-label="${words.close}" title="${words.close}">
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M6 6l12 12M18 6 6 18"/></svg>
      </button>
    </dialog>`;
  // Outside the shadow, where it can see the class that Moodle sets while a bar of buttons runs along the bottom.
  element.innerHTML = "<style>.hasstickyfooter #ela-tutor { --lift: 80px; }</style>";
  const launcher = root.querySelector(".launcher");
  const panel = root.querySelector("dialog");
  let frame = null;
  let listening = false;

  // The ticket's address names the course and this Moodle session, so another course or person starts afresh.
  const storageKey = `ela-tutor:${dataset.ticketUrl}`;
  let state = recalled();

  function recalled() {
    const fresh = { open: false, kept: {} };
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
    frame = Object.assign(document.createElement("iframe"), { title: words.panel, allow: "clipboard-write" });
    frame.src = `${tutor}/chat?${query}`;
    panel.append(frame);
  }

  function open() {
    if (phone.matches) panel.showModal();
    else panel.show();
    showFrame();
    remember({ open: true });
    frame.focus();
    tell("focus");
  }

  function closed() {
    launcher.setAttribute("aria-expanded", false);
    launcher.focus();
    remember({ open: false });
    tell("panel", { open: false });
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
    if (data.type === "close") panel.close();
    if (data.type === "reload") location.reload();
  });
  addEventListener("focus", () => tell("panel", { open: panel.open }));
  launcher.onclick = open;
  root.querySelector(".close").onclick = () => panel.close();
  panel.addEventListener("keydown", (event) => event.key === "Escape" && panel.close());
  panel.onclose = closed;

  if (document.getElementById(element.id)) return;
  document.body.append(element);
  // Without taking the focus; and not on a phone, where it would cover the page that the student just asked for.
  if (state.open && !phone.matches) {
    panel.open = true;
    showFrame();
  }
})();
