// Calls to the server, and what the page says while one is slow.

import { $ } from "./dom.js";
import { clearError, showWaiting } from "./notices.js";

const POLL_MS = 500;
const RETRY_MS = 3000;
const COMPILING = "Compiling for this computer. That can take a minute, the first time only…";
const NO_SERVER = "The server does not answer. Is gridwright serve still running?";
const TICKET = crypto.randomUUID(); // by which this tab finds its work in the server's status

// A message may end by advising an option of the command. This is what to do on the page instead.
const REMEDIES = {
  ignore: "tick the box to go on without that, which may give another puzzle",
  kind: "choose its kind",
  font: "leave it out",
  timeout: "start the server with a longer --timeout",
};
export const forThePage = (message) =>
  message.replace(/; [^;]*?--([a-z]+)[^;]*$/, (advice, option) => (REMEDIES[option] ? `; ${REMEDIES[option]}` : advice));

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const status = () => fetch("api/status").then((response) => response.json(), () => null);

let pending = 0;
let polling = false;
let retrying = false;

// The body is bytes, a text or an object, or absent for a GET. A call that the player did not ask for is `quiet`.
export async function call(name, body, { query = {}, signal, quiet = false } = {}) {
  const isRaw = body instanceof ArrayBuffer || typeof body === "string";
  const request = body === undefined ? {} : { method: "POST", body: isRaw ? body : JSON.stringify(body) };
  const send = () => answerTo(`api/${name}?${new URLSearchParams({ ...query, ticket: TICKET })}`, { ...request, signal });
  if (quiet) return send();
  pending += 1;
  if (!polling) explainTheWait();
  try {
    const answer = await send();
    clearError();
    return answer;
  } finally {
    pending -= 1;
    if (!pending) showWaiting("");
  }
}

async function answerTo(address, request) {
  const response = await fetch(address, request).catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    if (!retrying) awaitTheServer();
    throw new Error(NO_SERVER);
  });
  if (response.headers.get("content-type") !== "application/json") throw new Error("The server failed. Its terminal says why.");
  const answer = await response.json();
  if (!response.ok) throw new Error(forThePage(answer.error));
  return answer;
}

async function awaitTheServer() {
  retrying = true;
  do await pause(RETRY_MS);
  while (!(await status()));
  retrying = false;
  if ($("error").textContent === NO_SERVER) clearError();
}

async function explainTheWait() {
  polling = true;
  while (pending) {
    await pause(POLL_MS);
    const now = pending && (await status());
    const [done, total] = now?.progress?.[TICKET] ?? [];
    const working = total ? `Working… ${done} of ${total} done` : "Working…";
    if (pending && now?.working) showWaiting(now.compiling ? COMPILING : working);
  }
  polling = false;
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
