// Calls to the server, and what the page says while one is slow.

import { $, say } from "./dom.js";

const POLL_MS = 500;
const COMPILING = "Compiling for this computer. That can take a minute, the first time only…";
const KIND_OPTION = /say which with --kind.*/; // the command's advice; the page has a field for it
const NO_SERVER = "The server does not answer. Is gridwright serve still running?";

let pending = 0;
let polling = false;

// The body is a file, a text or an object. The answer is an object, or a PDF.
export async function call(name, body, { query = {}, signal } = {}) {
  const isRaw = body instanceof Blob || typeof body === "string";
  const request = { method: "POST", body: isRaw ? body : JSON.stringify(body), signal };
  pending += 1;
  if (!polling) explainTheWait();
  try {
    return await answerOf(await fetch(`api/${name}?${new URLSearchParams(query)}`, request));
  } catch (error) {
    throw error instanceof TypeError ? new Error(NO_SERVER) : error;
  } finally {
    pending -= 1;
    if (!pending) announce("");
  }
}

async function answerOf(response) {
  const type = response.headers.get("content-type");
  if (type === "application/pdf") return response.blob();
  if (type !== "application/json") throw new Error("The server failed. Its terminal says why.");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.replace(KIND_OPTION, "choose its kind"));
  return answer;
}

async function explainTheWait() {
  polling = true;
  while (pending) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const status = pending && (await fetch("api/status").then((response) => response.json(), () => null));
    if (pending && status?.working) announce(status.compiling ? COMPILING : "Working…");
  }
  polling = false;
}

function announce(text) {
  const inDialog = document.querySelector("dialog[open] [role=status]");
  say($("waiting"), inDialog ? "" : text);
  if (inDialog) say(inDialog, text);
}

// Gives a new signal each time, and aborts the one before: only the latest call of its kind matters.
export function latest() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
