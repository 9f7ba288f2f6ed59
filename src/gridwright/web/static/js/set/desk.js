// The draft, its history, and the server's view of it. Changes take effect in the order of their making.

import { call } from "../api.js";
import { showError } from "../notices.js";
import { load, requireKnown, save, shelf } from "../storage.js";

const CHANGES_KEPT = 300;
const CHARACTERS_KEPT = 400_000; // of history, so that one draft cannot fill the browser's storage
const LABELS = ["title", "author", "rules_text", "unread"];

// It sends "view" for each drawing, and before that "change" if the puzzle is another than it was.
// `past` and `future` hold the patches that undo and redo would apply; `played` is when it was last saved.
export const desk = Object.assign(new EventTarget(), { key: null, draft: null, view: null, tool: "numbers" });
export const drafts = shelf("draft");

let queue = Promise.resolve();
let lastRun = null; // changes with the same `run`, such as the digits of one number, are undone together

function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

export const settled = () => queue;
const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

// A patch has the keys that differ, with null for one to leave out.
function patchFrom(draft, goal) {
  const keys = Object.keys({ ...draft, ...goal }).filter((key) => !same(draft[key], goal[key]));
  return Object.fromEntries(keys.map((key) => [key, goal[key] ?? null]));
}

export const isSamePuzzle = (first, second) => Object.keys(patchFrom(first, second)).every((key) => LABELS.includes(key));
const patched = (draft, patch) => Object.fromEntries(Object.entries({ ...draft, ...patch }).filter(([, value]) => value !== null));

function trimmed(history) {
  let room = CHARACTERS_KEPT;
  const oldest = history.findLastIndex((patch) => (room -= JSON.stringify(patch).length) < 0);
  return history.slice(Math.min(oldest + 1, history.length - 1)).slice(-CHANGES_KEPT);
}

function store() {
  const { key, draft, past, future, view } = desk;
  desk.played = Math.max(Date.now(), (desk.played ?? 0) + 1);
  save(key, { name: view.name, played: desk.played, draft, past, future });
}

const viewOf = (draft, selected, edit) => call("edit", { draft, tool: desk.tool, selected, edit });

// The puzzle does not change unless the server has accepted it, and drawn it.
function show(view, state = {}) {
  const isAnother = (state.key ?? desk.key) !== desk.key || !isSamePuzzle(view.draft, desk.draft);
  Object.assign(desk, state, { view, draft: view.draft });
  if (isAnother) desk.dispatchEvent(new Event("change"));
  desk.dispatchEvent(new Event("view"));
}

async function takeUp(key, { version, draft, past = [], future = [], played }) {
  requireKnown(version, "The saved draft");
  if (key !== desk.key) desk.tool = "numbers";
  show(await viewOf(draft), { key, past, future, played });
  drafts.keepInThisTab(key);
  lastRun = null;
}

export const resume = (key) => inTurn(() => takeUp(key, load(key)));

// The request has a kind and a size, or a record. An empty draft that nobody asked for is kept only once it changes.
export function start(request, { isKept = true, signal } = {}) {
  return inTurn(async () => {
    await takeUp(drafts.newKey(), await call("draft", request, { signal }));
    if (isKept) store();
  });
}

// Another tab may have the same draft, and its changes must not be written over.
async function catchUp() {
  const saved = desk.key && load(desk.key);
  if (saved && saved.played !== desk.played) await takeUp(desk.key, saved);
}

function afterCatchingUp(work) {
  return inTurn(() => catchUp().then(work)).catch((error) => {
    showError(error);
    if (desk.view) desk.dispatchEvent(new Event("view")); // so that a form goes back to what the draft has
  });
}

function commit(view, run) {
  const back = patchFrom(view.draft, desk.draft);
  if (!Object.keys(back).length) return show(view);
  const goesOn = run && run === lastRun && desk.past.length;
  const past = goesOn ? [...desk.past.slice(0, -1), { ...back, ...desk.past.at(-1) }] : [...desk.past, back];
  lastRun = run;
  show(view, { past: trimmed(past), future: [] });
  store();
}

export const selectedId = () => desk.view.selected?.id;

// `request` is an edit as the server takes it, or a function that gives one, or nothing, when its turn comes.
export function edit(request, run) {
  return afterCatchingUp(async () => {
    const made = typeof request === "function" ? request() : request;
    if (made) commit(await viewOf(desk.draft, selectedId(), made), typeof run === "function" ? run() : run);
  });
}

// `patchFor` gives the keys to replace, when its turn comes.
export function alter(patchFor) {
  return afterCatchingUp(async () => commit(await viewOf(patched(desk.draft, patchFor()), selectedId())));
}

// Labels are not drawn, so what is typed is kept even while the server is away.
export function label(key, text) {
  return afterCatchingUp(() => commit({ ...desk.view, draft: patched(desk.draft, { [key]: text || null }) }, key));
}

export function select(idFor) {
  return afterCatchingUp(async () => {
    const id = idFor();
    lastRun = null;
    if (id !== selectedId()) show(await viewOf(desk.draft, id));
  });
}

export function takeTool(tool) {
  return afterCatchingUp(async () => {
    desk.tool = tool;
    show(await viewOf(desk.draft));
  });
}

function travel(from, to) {
  return afterCatchingUp(async () => {
    if (!desk[from].length) return;
    const view = await viewOf(patched(desk.draft, desk[from].at(-1)));
    show(view, { [from]: desk[from].slice(0, -1), [to]: [...desk[to], patchFrom(view.draft, desk.draft)] });
    lastRun = null;
    store();
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

// The record to play, print or share. Wait for `settled` first.
export function finished() {
  const [flaw] = desk.view.unfinished;
  if (flaw) throw new Error(`The draft is not finished. ${flaw}`);
  return desk.draft;
}

window.addEventListener("storage", (event) => event.key === desk.key && afterCatchingUp());
