// Playing with the keyboard.

import { select, selection } from "./board.js";
import { $, inDialog } from "./dom.js";
import { game, redo, undo } from "./game.js";
import { hint } from "./hints.js";
import { erase, isPencil, togglePencil } from "./moves.js";
import { cancelTyping, dropDigit, finishTyping, isHalfTyped, isTyping, markDigit, typeDigit } from "./typing.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const COMMANDS = { backspace: erase, delete: erase, 0: erase, p: togglePencil, h: hint };
const WHILE_HALF_TYPED = { Backspace: dropDigit, Delete: cancelTyping, Escape: cancelTyping };

// Where Shift turns a digit into a sign, it asks for a mark. Some keyboards need Shift for the digit itself.
function typingAction({ key, code, shiftKey }) {
  if (/^[1-9]$/.test(key) || (key === "0" && isTyping())) return () => typeDigit(key, isPencil());
  if (shiftKey && /^Digit[1-9]$/.test(code)) return () => markDigit(code.at(-1));
  return isHalfTyped() && WHILE_HALF_TYPED[key];
}

function otherAction(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  const step = ARROWS[event.key];
  return step ? () => select(selection.row + step[0], selection.column + step[1]) : COMMANDS[key];
}

document.addEventListener("keydown", (event) => {
  if (!game.view || $("play").hidden || event.altKey || event.key === "Shift" || inDialog()) return;
  const typed = !event.ctrlKey && !event.metaKey && typingAction(event);
  if (!typed) finishTyping();
  const action = typed || otherAction(event);
  if (!action) return;
  event.preventDefault();
  action();
});
document.addEventListener("pointerdown", finishTyping);
game.addEventListener("start", cancelTyping);
