const MARGIN = 8;

/** Put an open popover under `anchor`, or over it where there is more room, and wholly within the window. */
export function placeBeside(popover, anchor) {
  Object.assign(popover.style, { margin: 0, inset: "0 auto auto 0", maxHeight: "" });
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  const goesBelow = popover.offsetHeight <= below || below >= above;
  popover.style.maxHeight = `${goesBelow ? below : above}px`;
  popover.style.top = `${goesBelow ? bottom + MARGIN : top - MARGIN - popover.offsetHeight}px`;
  popover.style.left = `${Math.max(MARGIN, Math.min(left - MARGIN, innerWidth - popover.offsetWidth - MARGIN))}px`;
}
