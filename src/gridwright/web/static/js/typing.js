// Numbers typed digit by digit, in puzzles that have numbers above 9.

import { grid } from "./board.js";
import { game, retract } from "./game.js";
import { write } from "./moves.js";
import { remark } from "./notices.js";

const NEXT_DIGIT_MS = 900;

// The digits that came in quick succession. They are `written` at once if no longer number starts with them.
let typing = null;

const numbersFrom = (digits) => game.view.numbers.map(String).filter((number) => number.startsWith(digits));
const isNumber = (digits) => game.view.numbers.map(String).includes(digits);
const refuse = (digits) => remark(`This puzzle has no ${digits}.`);

export const isTyping = () => typing !== null;
export const isHalfTyped = () => Boolean(typing && !typing.written);

export function cancelTyping() {
  if (!typing) return;
  clearTimeout(typing.timer);
  typing.cell.dataset.typing = "";
  typing = null;
}

function writeDigits(digits, tool, cells) {
  return isNumber(digits) ? write(Number(digits), tool, cells) : Promise.resolve(refuse(digits));
}

export function finishTyping() {
  const [wasHalfTyped, { digits, tool, cells }] = [isHalfTyped(), typing ?? {}];
  cancelTyping();
  if (wasHalfTyped) writeDigits(digits, tool, cells);
}

// A mark of two digits is typed with its modifier held down, and ends when that is let go.
export const finishUnless = (tool) => typing?.tool !== tool && finishTyping();

function wait() {
  clearTimeout(typing.timer);
  typing.cell.dataset.typing = typing.written ? "" : typing.digits;
  typing.timer = setTimeout(finishTyping, NEXT_DIGIT_MS);
}

export function dropDigit() {
  typing.digits = typing.digits.slice(0, -1);
  if (typing.digits) wait();
  else cancelTyping();
}

// Marks come several to a cell, so there a digit that cannot go on a number starts another.
export function typeDigit(digit, tool) {
  const asMark = tool !== "digit" || !grid.selected.length;
  finishUnless(tool);
  if (typing && asMark && !numbersFrom(typing.digits + digit).length) finishTyping();
  typing ??= { digits: "", tool, cells: grid.selected, cell: grid.cells[grid.cursor] };
  const digits = (typing.digits += digit);
  const isWhole = numbersFrom(digits).every((number) => number === digits);
  typing.written?.then((wasAMove) => wasAMove && retract()); // the 2 of 25 was no entry after all
  typing.written = isWhole ? writeDigits(digits, tool, typing.cells) : null;
  if (isWhole && (asMark || digits.length >= String(game.view.numbers.at(-1)).length)) cancelTyping();
  else wait();
}
