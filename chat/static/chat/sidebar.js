// The sidebar stands beside the chat where there is room, and is a drawer over it where there is not.

import { hosted } from "./host.js";
import { byId } from "./interface.js";
import { prefer, preferred } from "./storage.js";

const roomForOne = matchMedia("(min-width: 56rem)");
const roomForBoth = matchMedia("(min-width: 80rem)"); // with "My learning" on the other side

export class Sidebar {
  #sidebar = byId("sidebar");
  #drawer = byId("drawer");
  #opener = byId("open-sidebar");
  #collapsed = preferred("sidebar") === "collapsed";

  constructor(conversation) {
    this.#opener.onclick = () => (this.#hasRoom ? this.#collapse(false) : this.#drawer.showModal());
    byId("close-sidebar").onclick = () => (this.#hasRoom ? this.#collapse(true) : this.close());
    byId("new-conversation").onclick = byId("start-afresh").onclick = () => conversation.startAfresh();
    // On the way down, since what these go on to focus is inert until the drawer has closed.
    const leave = ({ target }) => {
      if (target === this.#drawer || target.closest("[data-conversation], #new-conversation, #privacy")) this.close();
    };
    this.#drawer.addEventListener("click", leave, { capture: true });
    conversation.addEventListener("opened", () => this.close());
    document.addEventListener("gate", () => this.close());
    roomForOne.onchange = roomForBoth.onchange = () => this.#arrange();
    new MutationObserver(() => this.#arrange()).observe(byId("learning"), { attributeFilter: ["open"] });
    this.#arrange();
  }

  close() {
    this.#drawer.close();
  }

  get #hasRoom() {
    return !hosted && (byId("learning").open ? roomForBoth : roomForOne).matches;
  }

  #collapse(collapsed) {
    this.#collapsed = collapsed;
    prefer("sidebar", collapsed ? "collapsed" : "open");
    this.#arrange();
    (collapsed ? this.#opener : byId("close-sidebar")).focus();
  }

  #arrange() {
    const focused = document.activeElement;
    this.#sidebar.hidden = this.#hasRoom && this.#collapsed;
    if (this.#hasRoom !== this.#drawer.contains(this.#sidebar)) return;
    this.close();
    // A modal that is moved stays open, but is no longer over the page.
    for (const dialog of this.#sidebar.querySelectorAll("dialog")) dialog.close();
    if (this.#hasRoom) this.#drawer.after(this.#sidebar);
    else this.#drawer.append(this.#sidebar);
    if (!this.#sidebar.contains(focused) && focused !== this.#opener) return;
    [focused, this.#opener, byId("close-sidebar")].find((control) => control.checkVisibility())?.focus();
  }
}
