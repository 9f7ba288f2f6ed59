// The games that the browser keeps, each under a key of its own.
// Every later release must open them. To change their shape, raise VERSION and convert the older ones in `upgraded`.
// A new layer of the position needs neither: it starts blank.

import { $, say } from "./dom.js";
import { completed, patchFrom } from "./position.js";

export const VERSION = 2; // a game that states none is of version 1
const PREFIX = "gridwright-game"; // and the whole key of version 1's only game
const THIS_TAB = "gridwright-tab";
const NOT_SAVED =
  "Your moves are not being saved, because the browser's storage is full or turned off. " +
  "Delete some of your Games to make room, or keep a Link to this one.";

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

export const newKey = () => `${PREFIX}:${crypto.randomUUID()}`;
export const load = (key) => unsaved.get(key) ?? tried(() => JSON.parse(localStorage.getItem(key)));

// As [key, game], the last played first.
export function savedGames() {
  const stored = (tried(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const games = [...new Set([...stored, ...unsaved.keys()])].map((key) => [key, load(key)]);
  return games.filter(([, game]) => game).sort(([, a], [, b]) => (b.played ?? 0) - (a.played ?? 0));
}

function flush() {
  for (const [key, game] of unsaved) {
    tried(() => {
      localStorage.setItem(key, JSON.stringify(game));
      unsaved.delete(key);
    });
  }
  say($("unsaved"), unsaved.size ? NOT_SAVED : "");
}

export function save(key, game) {
  unsaved.set(key, { version: VERSION, ...game });
  flush();
}

export function discard(key) {
  unsaved.delete(key);
  tried(() => localStorage.removeItem(key));
  flush();
}

// Each tab goes back to its own game when it is reloaded.
export const keyOfThisTab = () => tried(() => sessionStorage.getItem(THIS_TAB));
export const keepInThisTab = (key) => tried(() => sessionStorage.setItem(THIS_TAB, key));

// The game in today's shape. Version 1 had whole positions in its history, where there are now patches.
export function upgraded({ version, first, record, past, future }, view) {
  const whole = completed(record, view);
  if (Number(version ?? 1) > 1) return { first, record: whole, past, future };
  const asPatches = (history) => {
    const positions = [...history.map((position) => completed({ givens: record.givens, ...position }, view)), whole];
    return history.map((_, index) => patchFrom(positions[index + 1], positions[index]));
  };
  return { first, record: whole, past: asPatches(past), future: asPatches(future) };
}

window.addEventListener("beforeunload", (event) => {
  if ([...unsaved.values()].some((game) => game.past?.length)) event.preventDefault();
});
