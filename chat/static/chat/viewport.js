// iOS ignores interactive-widget: its keyboard covers the page, which it slides upwards, instead of shrinking it.

const CRAMPED_PX = 420;

export function followViewport() {
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
  fit();
}

function fit() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return; // a pinch magnifies the page, and must not lay it out again
  const { style, classList } = document.documentElement;
  const covered = document.documentElement.clientHeight - height > 1;
  style.setProperty("--sight-height", covered ? `${height}px` : "");
  style.setProperty("--sight-top", covered ? `${offsetTop}px` : "");
  classList.toggle("cramped", height < CRAMPED_PX);
}
