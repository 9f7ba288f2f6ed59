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

export function showPicture(place, svg) {
  place.replaceChildren(...(svg ? [new DOMParser().parseFromString(svg, "image/svg+xml").documentElement] : []));
}

export function showList(place, texts) {
  place.replaceChildren(...texts.map((text) => element("li", {}, text)));
}

export const inDialog = () => Boolean(document.querySelector("dialog[open]"));
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
