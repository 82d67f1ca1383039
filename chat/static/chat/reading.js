import { showColours } from "./colours.js";

showColours(JSON.parse(document.body.dataset.colours));
