// Walking through a method, forwards and back.

import { call, latest } from "./api.js";
import { draw, reveal } from "./board.js";
import { clearTheDock } from "./dock.js";
import { $, inDialog, say } from "./dom.js";
import { game, inTurn, unplayed } from "./game.js";
import { dropAdvice } from "./hints.js";
import { showLines } from "./learn/teaching.js";
import { clearError, isAbort, showError } from "./notices.js";
import { showTables } from "./tables.js";

const newSignal = latest();
const slider = $("slider");

let shown = null; // the frame on show, which is kept while the player is away
let walked = ""; // the method and the record that it is a frame of

const record = () => ($("from-here").checked && $("method").value === "steps" ? game.record : unplayed());
const subject = () => JSON.stringify([$("method").value, record()]);
const cases = () => ($("fold").checked ? "folded" : "shown");

async function goTo(frame) {
  const query = { method: $("method").value, cases: cases(), frame };
  try {
    shown = { ...(await call("walk", record(), { query, signal: newSignal() })), cases: query.cases };
    show(shown);
  } catch (error) {
    if (isAbort(error)) return;
    if (shown) showError(error);
    show(shown ?? { title: "This walk cannot be shown", text: error.message });
  }
}

function show(state) {
  const { frame = 1, frames = 1, title, text = "", told = 0, tables = [], depth = 0 } = state;
  draw(state.picture ? state : game.view);
  showTables(tables, game.view.numbers);
  Object.assign(slider, { max: frames, value: frame, ariaValueText: title });
  say($("counter"), `${frame} / ${frames}`);
  say($("frame-title"), title);
  showLines($("frame-text"), { text, told });
  $("frame-text").classList.toggle("lines", depth > 0);
  $("frame").classList.toggle("case", depth > 0);
  $("back").ariaDisabled = frame === 1;
  $("forward").ariaDisabled = frame === frames;
  $("skip").hidden = !state.split_end;
  $("fold").parentElement.hidden = !state.has_cases;
  if (state.cases) $("fold").checked = state.cases === "folded";
  document.querySelector("main").classList.toggle("with-work", tables.length > 0);
  clearTheDock();
  reveal(state.cells ?? []);
}

function begin(frame = 1) {
  [shown, walked] = [null, subject()];
  $("from-here").parentElement.hidden = $("method").value !== "steps";
  show({ title: "Working it out…" });
  goTo(frame);
}

function step(by) {
  const before = slider.value;
  slider.stepUp(by);
  if (slider.value !== before) goTo(slider.value);
}

function setWalking(walking, frame = null) {
  $("walk").hidden = $("work").hidden = !walking;
  $("play").hidden = walking;
  $("cells").inert = walking;
  $("walk-mode").ariaPressed = walking;
  $("play-mode").ariaPressed = !walking;
  document.querySelector("main").classList.remove("with-work");
  newSignal();
  clearError();
  dropAdvice();
  if (!walking) return draw(game.view);
  if (!frame && shown && walked === subject()) show(shown);
  else begin(frame ?? 1);
  showTheBoard();
}

// Opens the steps from the puzzle's start, at this frame.
export function walkFrom(frame) {
  $("method").value = "steps";
  $("from-here").checked = $("fold").checked = false;
  setWalking(true, frame);
}

// Only where the sentence is docked, and would hide part of it.
function showTheBoard() {
  if (getComputedStyle($("teller")).position === "fixed") document.querySelector(".modes").scrollIntoView();
}

$("walk-mode").onclick = () => inTurn(() => setWalking(true));
$("play-mode").onclick = () => setWalking(false);
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("skip").onclick = () => goTo(shown.split_end).then(() => $("forward").focus());
$("fold").onchange = () => goTo(shown.frame_when[cases()]);
$("method").onchange = $("from-here").onchange = () => {
  begin();
  showTheBoard();
};
slider.oninput = () => goTo(slider.value);

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !$("walk").hidden && !event.altKey && !inDialog() && !event.target.closest("select, #work, #slider")) step(by);
});
game.addEventListener("start", () => {
  const titles = Object.entries(game.view.method_titles);
  $("method").replaceChildren(...titles.map(([method, title]) => new Option(title, method)));
  shown = null;
  setWalking(false);
});
