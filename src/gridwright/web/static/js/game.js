// The game: a record, its history, and the server's view of it. Changes take effect in the order of their making.

import { call } from "./api.js";
import { showError } from "./notices.js";
import { LAYERS, judged, patchFrom, patched, positionOf } from "./position.js";
import { upgraded } from "./saving.js";
import { VERSION, load, requireKnown, save, shelf } from "./storage.js";

const MOVES_KEPT = 300;

// It sends "start" for each new puzzle, and then "change" for each position.
// `past` and `future` hold the patches that undo and redo would apply; `played` is when it was last saved.
export const game = Object.assign(new EventTarget(), { key: null, first: null, record: null, view: null });

export const games = shelf("game");

let queue = Promise.resolve();

export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

const viewOf = (record) => call("view", judged(record), { query: { marks: "undrawn" } });

function store() {
  const { key, first, record, past, future, view, recipe } = game;
  game.played = Date.now();
  const summary = { name: view.name, to_go: view.to_go, solved: view.solved, played: game.played };
  save(key, { ...summary, recipe, first, record, past, future });
}

// Here and in `moveTo`, nothing changes unless the server accepts the position.
async function takeUp(key, saved) {
  requireKnown(saved.version, "The saved game");
  const view = await viewOf(saved.record);
  const isAnother = key !== game.key;
  Object.assign(game, upgraded(saved, view), { key, view, played: saved.played, recipe: saved.recipe });
  games.keepInThisTab(key);
  if (isAnother) game.dispatchEvent(new Event("start"));
  game.dispatchEvent(new Event("change"));
}

async function moveTo(state) {
  const view = await viewOf(state.record);
  Object.assign(game, state, { view });
  store();
  game.dispatchEvent(new Event("change"));
}

export const resume = (key) => inTurn(() => takeUp(key, load(key)));

// The `recipe` is the request that made the puzzle, if it is a new one.
export function start(record, recipe) {
  return inTurn(async () => {
    await takeUp(games.newKey(), { version: VERSION, recipe, first: record, record, past: [], future: [] });
    store();
  });
}

// Another tab may be playing the same game, and its moves must not be written over.
async function catchUp() {
  const saved = game.key && load(game.key);
  if (saved && saved.played !== game.played) await takeUp(game.key, saved);
}

const afterCatchingUp = (work) => inTurn(() => catchUp().then(work)).catch(showError);

// The edit gets a copy of the position, and changes it or returns layers to replace. Says whether it was a move.
export function change(edit) {
  return afterCatchingUp(async () => {
    const copy = positionOf(game.record);
    const replaced = await edit(copy);
    const record = { ...game.record, ...copy, ...replaced };
    const back = patchFrom(record, game.record);
    if (back.length) await moveTo({ record, past: [...game.past, back].slice(-MOVES_KEPT), future: [] });
    return back.length > 0;
  });
}

function travel(from, to = null) {
  return afterCatchingUp(async () => {
    if (!game[from].length) return;
    const record = patched(game.record, game[from].at(-1));
    const wayBack = to && { [to]: [...game[to], patchFrom(record, game.record)] };
    await moveTo({ record, [from]: game[from].slice(0, -1), ...wayBack });
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
export const retract = () => travel("past"); // a move that was not meant, and is not to be redone

// The puzzle before any move. In a record without givens, the first position is the puzzle.
export function unplayed() {
  const puzzle = Object.fromEntries(Object.entries(game.first).filter(([key]) => !LAYERS.includes(key)));
  return puzzle.givens ? puzzle : game.first;
}


window.addEventListener("storage", (event) => event.key === game.key && afterCatchingUp());
