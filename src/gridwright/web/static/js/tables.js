// The matrices of a walk. An entry has the colour of the cells with the same code.

import { $, element } from "./dom.js";

function table({ caption, meaning, rows, hues, spotlight }, numbers) {
  const className = (column) => (numbers[column] === spotlight ? "spotlight" : "");
  const entry = (value, column) => {
    const cell = element("td", { className: className(column) }, value);
    if (value in hues) cell.style.background = `hsl(${hues[value]} var(--tint))`;
    return cell;
  };
  const heading = (number, column) => element("th", { scope: "col", className: className(column) }, number);
  const head = element("thead", {}, element("tr", {}, ...numbers.map(heading)));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(entry))));
  const words = element("figcaption", {}, element("strong", {}, `${caption}. `), `${meaning} The columns are the numbers.`);
  return element("figure", {}, words, element("div", { tabIndex: 0 }, element("table", {}, head, body)));
}

export function showTables(tables, numbers) {
  $("work").replaceChildren(...tables.map((each) => table(each, numbers)));
  for (const heading of $("work").querySelectorAll("th.spotlight")) {
    const scroller = heading.closest("div");
    scroller.scrollLeft = heading.offsetLeft - scroller.clientWidth / 2;
  }
}
