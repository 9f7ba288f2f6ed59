// What Learn and Play share: the way to a lesson, a new position to practise in, and the lines of a chain.

import { call } from "../api.js";
import { capitalised, element } from "../dom.js";

export const addressOf = (technique) => `learn.html#${technique.toLowerCase().replaceAll(" ", "-")}`;
export const lessonLink = (technique, text = capitalised(technique)) => element("a", { href: addressOf(technique) }, text);

export async function practiceRecord({ technique, puzzle }, signal) {
  return (await call("practice", {}, { query: { technique, ...(puzzle && { puzzle }) }, signal })).record;
}

// What a frame has `told` before is faint, and its new line is scrolled into view.
export function showLines(place, { text, told }) {
  if (place.textContent === text) return;
  place.replaceChildren(...(told ? [element("span", { className: "told" }, text.slice(0, told)), text.slice(told)] : [text]));
  place.scrollTop = told ? place.scrollHeight : 0;
}
