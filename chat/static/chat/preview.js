// A cited passage beside its marker. It shows while the marker is pointed at or focused, and stays once pressed.

import { byId } from "./interface.js";
import { placeBeside } from "./popover.js";

const POINTING_MS = 200; // long enough to pass over a marker, or to cross from it to the preview

let shownFor = null;
let timer;

/** `item` is the citation in the list under the answer, whose excerpt and links are shown again. */
export function previewOn(marker, citation, item) {
  const open = () => show(marker, citation, item);
  marker.popoverTargetElement = byId("preview");
  marker.onpointerenter = ({ pointerType }) => pointerType === "mouse" && !isInUse() && soon(open);
  marker.onpointerleave = marker.onblur = () => soon(hideIfIdle);
  // Closing the preview gives the focus back to its marker, which must not open it again.
  marker.onfocus = () => marker.matches(":focus-visible") && shownFor !== marker && open();
  marker.onclick = (event) => {
    event.preventDefault(); // or it would toggle what pointing has opened
    open();
    byId("preview").focus();
  };
}

export function setUpPreview(conversation) {
  const preview = byId("preview");
  preview.onpointerleave = () => soon(hideIfIdle);
  preview.addEventListener("focusout", () => soon(hideIfIdle));
  preview.ontoggle = () => isOpen() || (shownFor = null);
  byId("scroller").addEventListener("scroll", follow);
  addEventListener("resize", follow);
  conversation.addEventListener("opened", hide);
  document.addEventListener("gate", hide);
}

const isOpen = () => byId("preview").matches(":popover-open");
const isInUse = () => byId("preview").contains(document.activeElement);

function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, POINTING_MS);
}

function show(marker, { title, locator, source }, item) {
  clearTimeout(timer);
  if (!marker.isConnected) return;
  if (shownFor !== marker) hide();
  byId("preview-title").textContent = title;
  const place = new Set([item.querySelector(".outside")?.textContent, locator, source]);
  byId("preview-place").textContent = [...place].filter((part) => part && part !== title).join(" · ");
  byId("preview-excerpt").replaceChildren(item.querySelector(".excerpt").cloneNode(true));
  byId("preview-links").replaceChildren(...[...item.querySelectorAll("a")].map((link) => link.cloneNode(true)));
  shownFor = marker;
  if (!isOpen()) byId("preview").showPopover({ source: marker });
  placeBeside(byId("preview"), marker);
}

function hide() {
  if (isOpen()) byId("preview").hidePopover();
}

function hideIfIdle() {
  const attended = [byId("preview"), shownFor].some((element) => element?.matches(":hover, :focus-visible"));
  if (!attended && !isInUse()) hide();
}

function follow() {
  if (!isOpen()) return;
  const [marker, sight] = [shownFor, byId("scroller")].map((element) => element.getBoundingClientRect());
  if (marker.bottom < sight.top || marker.top > sight.bottom) hide();
  else placeBeside(byId("preview"), shownFor);
}
