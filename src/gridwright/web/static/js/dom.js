// Small helpers for the page. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// For the page's own fixed markup, with nothing of a user's in it.
export const fromMarkup = (markup) => element("template", { innerHTML: markup }).content;

// Unchanged text is left alone, so that a screen reader does not say it again.
export function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

// The shapes that a picture shares with the one before, which are most after a move, stay in place.
export function showPicture(place, svg) {
  const [before, after] = [place.firstChild, svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement];
  if (!after || !before?.cloneNode().isEqualNode(after.cloneNode())) return place.replaceChildren(...(after ? [after] : []));
  const [old, wanted] = [[...before.children], [...after.children]];
  let shared = 0;
  while (old[shared]?.isEqualNode(wanted[shared] ?? null)) shared += 1;
  for (const shape of old.slice(shared)) shape.remove();
  before.append(...wanted.slice(shared));
}

export function showList(place, texts) {
  place.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

export const isPhone = () => matchMedia("(max-width: 50rem)").matches; // as in the style sheets
export const inDialog = () => Boolean(document.querySelector("dialog[open]"));
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const labelOf = ({ title, id, author }) => [title, id, author && `by ${author}`].filter(Boolean).join(" · ");
