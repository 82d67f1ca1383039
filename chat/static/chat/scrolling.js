// Where the conversation is scrolled to.

import { byId } from "./interface.js";

const NEAR_THE_END_PX = 120;

/** The question goes to the top and the answer grows below it, so the text never moves while it is read. */
export function scrollToExchange(exchange, behavior) {
  const scroller = byId("scroller");
  const answerInSight = exchange.querySelector(".answer").offsetTop - scroller.clientHeight / 2;
  scroller.scrollTo({ top: Math.max(exchange.offsetTop, answerInSight), behavior });
}

export function offerJumpToLatest() {
  const [scroller, jump] = [byId("scroller"), byId("jump")];
  const update = () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    const isNeeded = below > NEAR_THE_END_PX && byId("exchanges").hasChildNodes();
    if (!isNeeded && document.activeElement === jump) scroller.focus({ preventScroll: true });
    jump.hidden = !isNeeded;
  };
  scroller.addEventListener("scroll", update, { passive: true });
  const sizes = new ResizeObserver(update);
  sizes.observe(scroller);
  sizes.observe(byId("exchanges"));
  jump.onclick = () => scroller.scrollTo({ top: scroller.scrollHeight });
}
