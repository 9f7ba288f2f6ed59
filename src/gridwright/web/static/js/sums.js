// The lines and cages of the selected cells: what each still needs, and its combinations, which can be struck out.

import { call, latest } from "./api.js";
import { grid } from "./board.js";
import { $, capitalised, counted, element } from "./dom.js";
import { change, game } from "./game.js";
import { isAbort } from "./notices.js";
import { judged, withOrWithout } from "./position.js";

const NO_LINE = "Select a cell that is in a sum or a cage.";
const LISTED = 600;
const AT_ONCE = { lines: 4, numbers: 16 }; // with more of either, a list is fetched only when it is opened

const chosen = new Map(); // whether a list is open, where the player has opened or closed it
let items = new Map(); // those on show, which stay in place from move to move

function need({ remaining, empty, stuck }) {
  if (remaining === undefined) return "";
  if (remaining < 0) return `${-remaining} over`;
  if (empty) return `${remaining} left in ${counted(empty, "cell")}${stuck ? ": out of reach" : ""}`;
  return remaining ? `${remaining} short` : "complete";
}

// A combination is known by all its numbers, so it stays struck out as they are entered.
function combination(line, series, placed) {
  const [row, column] = line.cells[0].map((index) => index - 1);
  const numbers = [...placed.map((number) => ({ number, isPlaced: true })), ...series.map((number) => ({ number }))];
  numbers.sort((a, b) => a.number - b.number);
  const text = numbers.map(({ number }) => number).join(" ");
  const name = `${line.cells.at(-1)}: ${text}`;
  const isStruck = (lists) => lists[row][column].includes(name);
  const strike = ({ struck_out: lists }) => void (lists[row][column] = withOrWithout(lists[row][column], name, !isStruck(lists)));
  const properties = { ariaLabel: text, ariaPressed: isStruck(game.record.struck_out), onclick: () => change(strike) };
  return element("button", properties, ...numbers.map(({ number, isPlaced }) => element(isPlaced ? "em" : "span", {}, number)));
}

async function list(line, place, signal) {
  try {
    const query = { ...line.query, limit: LISTED };
    const { count, series, placed } = await call("series", judged(game.record), { query, signal, quiet: true });
    const more = count > series.length ? `and ${(count - series.length).toLocaleString("en")} more` : "";
    const none = line.cells.length > placed.length ? "None fits." : "";
    const focused = place.querySelector(":focus")?.ariaLabel;
    place.replaceChildren(...series.map((numbers) => combination(line, numbers, placed)), count ? more : none);
    [...place.children].find((button) => button.ariaLabel === focused)?.focus({ preventScroll: true });
  } catch (error) {
    if (!isAbort(error)) place.replaceChildren(capitalised(error.message));
  }
}

function newItem(id, { name, sum }) {
  const [state, place] = [element("small"), element("p", { ariaLabel: `Combinations for ${name}`, role: "group" })];
  const summary = element("summary", {}, capitalised(sum === undefined ? `${name} ` : `${name} = ${sum} `), state);
  const details = element("details", {}, summary, place);
  const newSignal = latest();
  let listed; // the record that the list is for

  summary.onclick = (event) => {
    event.preventDefault();
    chosen.set(id, !details.open);
    refresh();
  };

  function update(line, isUsuallyOpen) {
    state.textContent = need(line);
    state.className = (line.empty ? line.stuck : line.remaining) ? "wrong" : "";
    details.open = chosen.get(id) ?? isUsuallyOpen;
    if (!details.open || !$("sums").open || listed === game.record) return;
    listed = game.record;
    list(line, place, newSignal());
  }
  return { row: element("li", {}, details), update };
}

function refresh() {
  const { lines, cages, numbers } = game.view;
  const numbered = (all, sort) => all.map((line, index) => [`${sort} ${index}`, { ...line, query: { [sort]: index + 1 } }]);
  const holdsCursor = ({ cells }) => grid.selected.length && cells.some((place) => grid.indexOf(place) === grid.cursor);
  const all = [...numbered(lines, "line"), ...numbered(cages, "cage")];
  const shown = all.filter(([, line]) => $("every-line").checked || holdsCursor(line));
  const isFew = shown.length <= AT_ONCE.lines && numbers.length <= AT_ONCE.numbers;
  const before = [...items.keys()].join();
  items = new Map(shown.map(([id, line]) => [id, items.get(id) ?? newItem(id, line)]));
  for (const [id, line] of shown) items.get(id).update(line, isFew);
  $("sums").hidden = !all.length;
  if (!shown.length) $("lines").replaceChildren(element("li", {}, element("small", {}, NO_LINE)));
  else if ([...items.keys()].join() !== before) $("lines").replaceChildren(...[...items.values()].map(({ row }) => row));
}

$("every-line").onchange = $("sums").ontoggle = () => game.view && refresh();
game.addEventListener("start", () => [chosen, items].forEach((map) => map.clear()));
grid.addEventListener("select", refresh);
