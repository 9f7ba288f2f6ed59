// Playing with the keyboard, and the dialog that lists the keys.

import { grid, pin } from "./board.js";
import { addDialog, setUpDialog } from "./dialog.js";
import { $, inDialog } from "./dom.js";
import { game, redo, undo } from "./game.js";
import { hint } from "./hints.js";
import { erase, write } from "./moves.js";
import { choose, followModifiers, nextTool, toggleMany, togglePencil, toolFor } from "./pad.js";
import { isPaused, togglePause } from "./timer.js";
import { cancelTyping, dropDigit, finishTyping, finishUnless, isHalfTyped, isTyping, typeDigit } from "./typing.js";

const MODIFIERS = ["Shift", "Control", "Meta"];
const TOOL_KEYS = { z: "digit", x: "corner", c: "centre", v: "colour", b: "highlight" };
const COMMANDS = { p: togglePencil, h: hint, m: toggleMany, t: togglePause };
const WHILE_HALF_TYPED = { Backspace: dropDigit, Delete: cancelTyping, Escape: cancelTyping };

const KEYS = {
  "Drag, or Shift + arrows": "select many cells; Ctrl + click adds or drops one",
  "Double click": "select the cells with the same number, colour or marks",
  "Ctrl + A, Escape": "select all, or none",
  Digits: "enter a number; type 1 and 2 quickly for 12",
  "Shift + digit": "corner mark; among filled marks, clear or set one",
  "Ctrl + digit": "centre mark",
  "Ctrl + Shift + digit": "colour",
  "Z, X, C, V, B": "digit, corner, centre, colour, highlight",
  "Space, P": "the next tool; centre marks on or off",
  "Delete, 0": "erase",
  "Ctrl + Z, Y": "undo, redo",
  "H, M, T": "hint, select many, pause",
};

// Shift turns a digit into a sign, but some keyboards need it for the digit itself.
function typingAction(event) {
  const { key, code, shiftKey, ctrlKey, metaKey } = event;
  const isDigit = /^\d$/.test(key);
  const digit = isDigit ? key : (shiftKey || ctrlKey || metaKey) && code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const tool = toolFor({ ctrlKey, metaKey, shiftKey: shiftKey && (!isDigit || ctrlKey || metaKey) });
  if (!digit || (digit === "0" && !isTyping())) return isHalfTyped() && WHILE_HALF_TYPED[key];
  return () => (tool === "colour" ? digit !== "0" && write(Number(digit), tool) : typeDigit(digit, tool));
}

function otherAction(event) {
  const key = event.key.toLowerCase();
  if (key === "escape" && !grid.selected.length) return () => pin(0);
  if (grid.actionFor(event)) return grid.actionFor(event);
  if (key === "backspace" || key === "delete") return () => erase(toolFor(event).replace("pencil", "corner"));
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key === "0") return () => erase(toolFor(event));
  if (key === " ") return !event.target.closest("button, summary, input") && nextTool;
  return key in TOOL_KEYS ? () => choose(TOOL_KEYS[key]) : COMMANDS[key];
}

document.addEventListener("keydown", (event) => {
  if (!game.view || $("play").hidden || event.altKey || inDialog()) return;
  if (isPaused()) return void (event.key.toLowerCase() === "t" && togglePause());
  if (MODIFIERS.includes(event.key)) return followModifiers(event);
  const typed = typingAction(event);
  if (!typed) finishTyping();
  const action = typed || otherAction(event);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("keyup", (event) => {
  if (!MODIFIERS.includes(event.key)) return;
  followModifiers(event);
  finishUnless(toolFor(event));
});
window.addEventListener("blur", () => followModifiers({}));
document.addEventListener("pointerdown", finishTyping, { capture: true });
game.addEventListener("start", cancelTyping);

const rows = Object.entries(KEYS).map(([keys, meaning]) => `<dt>${keys}</dt><dd>${meaning}</dd>`);
addDialog("keys-dialog", "Keys", `<dl>${rows.join("")}</dl>`);
setUpDialog("keys-dialog", {});
