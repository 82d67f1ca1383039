// Excerpts and support messages arrive as Markdown. Their code and bold text are marked up; all of it stays text.

const MARKS = /^```[^`\n]*\n((?:(?!```).*\n)*)```$|`([^`\n]+)`|\B\*\*([^*]+)\*\*\B/m;
const TAGS = [null, "samp", "code", "strong"]; // the text between marks, then each group of MARKS

export function markedUp(markdown) {
  return markdown.split(MARKS).flatMap((textContent, index) => {
    const tag = TAGS[index % TAGS.length];
    if (!textContent) return [];
    return tag ? Object.assign(document.createElement(tag), { textContent }) : textContent;
  });
}
