// The graph is one tab stop: arrows move along the route, and the panel follows.
const nodes = [...document.querySelectorAll(".run-node")];

function choose(chosen) {
  for (const node of nodes) {
    node.setAttribute("aria-current", node === chosen ? "step" : "false");
    node.tabIndex = node === chosen ? 0 : -1;
    document.getElementById(node.getAttribute("aria-controls")).hidden = node !== chosen;
  }
  chosen.focus();
}

nodes.forEach((node, place) => {
  const [next, previous] = [nodes[place + 1], nodes[place - 1]];
  const moves = { ArrowDown: next, ArrowRight: next, ArrowUp: previous, ArrowLeft: previous, Home: nodes[0], End: nodes.at(-1) };
  node.addEventListener("click", () => choose(node));
  node.addEventListener("keydown", (event) => {
    if (event.altKey || !moves[event.key]) return;
    event.preventDefault();
    choose(moves[event.key]);
  });
});

if (document.querySelector(".run-detail pre")) choose(nodes.find((node) => node.tabIndex === 0));
