// What the browser keeps: games and drafts, each under a key of its own. Every later release must open them.

import { $, say } from "./dom.js";
import "./shell.js";

export const VERSION = 2; // of all that is kept or linked; what states none is of version 1
const NOT_SAVED =
  "Your changes are not being saved, because the browser's storage is full or turned off. " +
  "Delete some of your games or drafts to make room, or use Share to keep a link to this one.";

const unsaved = new Map(); // what storage has refused; it lasts as long as the tab

// A browser that blocks storage throws at any use of it.
function tried(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function requireKnown(version, what) {
  if (Number(version ?? 1) > VERSION) throw new Error(`${what} is from a later Gridwright. Upgrade to open it.`);
}

export const load = (key) => unsaved.get(key) ?? tried(() => JSON.parse(localStorage.getItem(key)));

function flush() {
  for (const [key, kept] of unsaved) {
    tried(() => {
      localStorage.setItem(key, JSON.stringify(kept));
      unsaved.delete(key);
    });
  }
  say($("unsaved"), unsaved.size ? NOT_SAVED : "");
}

export function save(key, kept) {
  unsaved.set(key, { version: VERSION, ...kept });
  flush();
}

export function discard(key) {
  unsaved.delete(key);
  tried(() => localStorage.removeItem(key));
  flush();
}

// All that is kept of one sort, such as "game". Each has `played`, the time at which it was last saved.
export function shelf(sort) {
  const prefix = `gridwright-${sort}`; // and the whole key of version 1's only game
  const thisTab = `gridwright-tab-${sort}`;

  // As [key, kept], the last played first.
  function all() {
    const keys = new Set([...(tried(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
    const found = [...keys].filter((key) => key.startsWith(prefix)).map((key) => [key, load(key)]);
    return found.filter(([, kept]) => kept).sort(([, a], [, b]) => (b.played ?? 0) - (a.played ?? 0));
  }

  // A tab goes back to its own when it is reloaded, and a new tab to the last one played.
  function keyToResume() {
    const own = tried(() => sessionStorage.getItem(thisTab));
    return load(own) ? own : all()[0]?.[0];
  }

  const newKey = () => `${prefix}:${crypto.randomUUID()}`;
  const keepInThisTab = (key) => tried(() => sessionStorage.setItem(thisTab, key));
  return { all, keyToResume, newKey, keepInThisTab };
}

window.addEventListener("beforeunload", (event) => {
  if ([...unsaved.values()].some((kept) => kept.past?.length)) event.preventDefault();
});
