// What each line still needs. Opening a line lists its series.

import { call } from "./api.js";
import { holds, selection } from "./board.js";
import { $, counted, element } from "./dom.js";
import { game } from "./game.js";

const NO_LINE = "None is listed for this cell.";

const opened = new Set();

function need({ remaining, empty, stuck }) {
  if (remaining < 0) return `${-remaining} over`;
  if (empty) return `${remaining} left in ${counted(empty, "cell")}${stuck ? ": out of reach" : ""}`;
  return remaining ? `${remaining} short` : "complete";
}

const isWrong = ({ remaining, empty, stuck }) => (empty ? stuck : remaining !== 0);

async function listSeries(line, place) {
  try {
    const { count, series } = await call("series", game.record, { query: { line }, quiet: true });
    const more = count > series.length ? `and ${(count - series.length).toLocaleString("en")} more` : "";
    place.replaceChildren(...series.map((numbers) => element("span", {}, numbers.join("+"))), count ? more : "No series.");
  } catch (error) {
    place.replaceChildren(error.message);
  }
}

function item(line, index) {
  const series = element("p", { ariaLabel: `Series for ${line.name}`, role: "group" });
  const state = element("small", { className: isWrong(line) ? "wrong" : "" }, need(line));
  const summary = element("summary", {}, `${line.name} = ${line.sum} `, state);
  const details = element("details", { open: opened.has(index) }, summary, series);
  details.ontoggle = () => {
    opened[details.open ? "add" : "delete"](index);
    if (details.open) listSeries(index + 1, series);
  };
  return element("li", {}, details);
}

function refresh() {
  const { lines } = game.view;
  const isShown = (line) => $("every-line").checked || holds(line.cells, selection);
  $("sums").hidden = !lines.length;
  const items = lines.flatMap((line, index) => (isShown(line) ? [item(line, index)] : []));
  $("lines").replaceChildren(...(items.length ? items : [element("li", {}, element("small", {}, NO_LINE))]));
}

$("every-line").onchange = refresh;
game.addEventListener("start", () => opened.clear());
game.addEventListener("change", refresh);
selection.addEventListener("select", refresh);
