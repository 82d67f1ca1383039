// Where the concept map's boxes and arrows go. It grows downwards only, so that it fits a phone at any size.

const MARGIN = 8; // room for the focus ring and a step's number
const GUTTER = 14; // at least; it grows with the room
const WIDEST_GUTTER = 28;
const NARROWEST = 94;
const FEW_CONCEPTS = 30; // these get wider boxes
const HEADING = 30;
const ARROW_GAP = 26;
const PLAIN_GAP = 12;
const BEND = 6;
const LANES = [0, -0.25, 0.25]; // from the middle of a gutter

/** `heightOf(concept, width)` is the height that a box needs. Each box has its row and column in the whole map. */
export function layOut(concepts, width, heightOf) {
  const { columns, gutter, boxWidth } = gridFor(concepts.length, width - 2 * MARGIN);
  const [known, needed] = [new Set(concepts.map(({ id }) => id)), new Set(concepts.flatMap((each) => each.prerequisites))];
  const hasArrowIn = ({ prerequisites }) => prerequisites.some((id) => known.has(id));
  const isLinked = (concept) => needed.has(concept.id) || hasArrowIn(concept);
  const [boxes, rows, headings] = [new Map(), [], []];
  let y = 0;
  for (const title of new Set(concepts.map(({ group }) => group))) {
    const members = concepts.filter(({ group }) => group === title);
    members.sort((one, other) => isLinked(other) - isLinked(one) || one.depth - other.depth);
    const first = rows.length;
    for (const concept of members) boxes.set(concept.id, place(concept, rows, first, columns, boxes));
    rows.slice(first).forEach((row, index) => {
      const filled = row.filter(Boolean);
      const leaving = rows[first + index - 1]?.some((box) => needed.has(box?.concept.id));
      const entering = filled.some(({ concept }) => hasArrowIn(concept));
      if (index) y += leaving || entering ? ARROW_GAP : PLAIN_GAP;
      else {
        y += first ? (leaving ? ARROW_GAP - 6 : PLAIN_GAP) : 0;
        headings.push({ title, x: MARGIN, y: y + 16 });
        y += HEADING + (entering ? PLAIN_GAP : 0);
      }
      const height = Math.max(...filled.map(({ concept }) => heightOf(concept, boxWidth)));
      for (const box of filled) Object.assign(box, { x: MARGIN + box.column * (boxWidth + gutter), y, width: boxWidth, height });
      y += height;
    });
  }
  const arrows = [...boxes.values()].flatMap((to) =>
    sourcesOf(to.concept, boxes).map((from) => ({ from: from.concept.id, to: to.concept.id, line: route(from, to, rows, gutter) })),
  );
  return { boxes: rows.flat().filter(Boolean), headings, arrows, height: y + ARROW_GAP };
}

function gridFor(count, room) {
  const fitting = Math.max(1, Math.floor((room + GUTTER) / (NARROWEST + GUTTER)));
  const columns = count > FEW_CONCEPTS ? fitting : Math.min(fitting, 3);
  const spare = (room + GUTTER) / columns - (NARROWEST + GUTTER);
  const gutter = Math.min(GUTTER + spare / 3, WIDEST_GUTTER);
  return { columns, gutter, boxWidth: (room + gutter) / columns - gutter };
}

const sourcesOf = ({ prerequisites }, boxes) => prerequisites.map((id) => boxes.get(id)).filter(Boolean);

/** In the first row of its group that has room below its prerequisites, as nearly under them as can be. */
function place(concept, rows, first, columns, boxes) {
  const sources = sourcesOf(concept, boxes);
  let row = Math.max(first, ...sources.map((source) => source.row + 1));
  while (rows[row]?.every(Boolean)) row += 1;
  rows[row] ??= Array(columns).fill(null);
  const distance = (column) => sources.reduce((sum, source) => sum + (source.column - column) ** 2, 0);
  const free = [...rows[row].keys()].filter((column) => !rows[row][column]);
  const [column] = free.sort((one, other) => distance(one) - distance(other));
  return (rows[row][column] = { concept, row, column });
}

/** From the foot of one box to the head of another. A long arrow keeps to the gutters, so it never crosses a box. */
function route(from, to, rows, gutter) {
  const lean = Math.sign(to.column - from.column);
  const centre = (box) => box.x + box.width / 2;
  const [x1, y1, x2, y2] = [centre(from), from.y + from.height, centre(to), to.y - 1];
  const isClear = to.row > from.row && rows.slice(from.row + 1, to.row).every((row) => !row[from.column]);
  if (isClear && Math.abs(to.column - from.column) <= 1) {
    const [end, turn] = [x2 - lean * 16, y2 - ARROW_GAP + 1];
    return `M${x1},${y1} V${turn} C${x1},${turn + 16} ${end},${turn + 4} ${end},${y2 - 6} V${y2}`;
  }
  const [below, above] = [y1 + 7, y2 - 12];
  if (to.row === from.row + 1) return rounded([[x1, y1], [x1, above], [x2 - lean * 28, above], [x2 - lean * 28, y2]]);
  const side = -lean || (to.column ? -1 : 1);
  const lane = x2 + (side * (to.width + gutter)) / 2 + gutter * LANES[(from.row + from.column) % LANES.length];
  const end = x2 + side * 32;
  return rounded([[x1, y1], [x1, below], [lane, below], [lane, above], [end, above], [end, y2]]);
}

function rounded(points) {
  const towards = ([x, y], [otherX, otherY]) => [x + Math.sign(otherX - x) * BEND, y + Math.sign(otherY - y) * BEND];
  const corners = points.slice(1, -1).map((at, index) => `L${towards(at, points[index])} Q${at} ${towards(at, points[index + 2])}`);
  return `M${points[0]} ${corners.join(" ")} L${points.at(-1)}`;
}
