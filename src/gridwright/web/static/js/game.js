// The game: a record, its history, and the server's view of it. Changes take effect in the order of their making.

import { call } from "./api.js";
import { $, say, showError } from "./dom.js";
import { save } from "./saving.js";

const MOVES_KEPT = 300;

// It sends "start" for each new puzzle, and then "change" for each position.
export const game = Object.assign(new EventTarget(), { first: null, record: null, past: [], future: [], view: null });

let queue = Promise.resolve();

export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

// Nothing changes unless the server accepts the position.
async function moveTo(state, isNew = false) {
  const view = await call("view", state.record);
  Object.assign(game, state, { view });
  const { first, record, past, future } = game;
  save({ first, record, past, future });
  say($("error"), "");
  if (isNew) game.dispatchEvent(new Event("start"));
  game.dispatchEvent(new Event("change"));
}

export const resume = ({ first, record, past, future }) => inTurn(() => moveTo({ first, record, past, future }, true));
export const start = (record) => resume({ first: record, record, past: [], future: [] });

const position = () => ({ entries: game.view.entries, candidates: game.view.candidates });

// The edit gets a copy of the entries and candidates, and changes it or returns others.
export function change(edit) {
  return inTurn(async () => {
    const before = position();
    const copy = structuredClone(before);
    const after = (await edit(copy)) ?? copy;
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    await moveTo({ record: { ...game.record, ...after }, past: [...game.past, before].slice(-MOVES_KEPT), future: [] });
  }).catch(showError);
}

function travel(from, to) {
  return inTurn(async () => {
    if (!game[from].length) return;
    const record = { ...game.record, ...game[from].at(-1) };
    await moveTo({ record, [from]: game[from].slice(0, -1), [to]: [...game[to], position()] });
  }).catch(showError);
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

// The puzzle before any move. In a record without givens, the first position is the puzzle.
export function unplayed() {
  const { entries, candidates, ...puzzle } = game.first;
  return puzzle.givens ? puzzle : game.first;
}
