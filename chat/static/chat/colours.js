const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);

/** Replace theme.css's accent with an institution's, through the CSSOM, since the page allows no inline style. */
export function showColours(colours) {
  const variables = Object.entries(colours).map(([name, { light, dark }]) => `--${name}: light-dark(${light}, ${dark});`);
  sheet.replaceSync(`:root { ${variables.join(" ")} }`);
}
