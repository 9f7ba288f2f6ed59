// What the page says apart from the game: an error, a passing remark, and that it is waiting.

import { $, say } from "./dom.js";
import "./shell.js";

const REMARK_MS = 5000;

let remarkTimer;

export const isAbort = (error) => error.name === "AbortError";
export const clearError = () => say($("error"), "");

export function showError(error, place = $("error")) {
  if (!isAbort(error)) say(place, error.message);
}

export function remark(text) {
  clearTimeout(remarkTimer);
  say($("remark"), text);
  remarkTimer = setTimeout(() => say($("remark"), ""), REMARK_MS);
}

export function showWaiting(text) {
  const dialog = document.querySelector("dialog[open]");
  for (const place of document.querySelectorAll(".waiting")) say(place, place.closest("dialog") === dialog ? text : "");
}

$("dismiss").onclick = clearError;
