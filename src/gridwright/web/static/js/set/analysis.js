// What the solver says of the draft, as it comes. A change drops all of it, and stops the server's work.

import { call, forThePage, latest } from "../api.js";
import { $, say } from "../dom.js";
import { isAbort } from "../notices.js";
import { highlight, showCandidates } from "./board.js";
import { desk } from "./desk.js";

const SLOW_MS = 1000;
const COMPILING = "Compiling for this computer. That can take a minute, the first time only.";
const KEY = "Each candidate is in some solution, and each blue number in all.";
const GROWING = "More candidates may yet appear.";

const newSignal = latest();

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done; ) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function show(known, isBusy) {
  const { status = "", verdict, text, error, complete, picture } = known;
  const growing = picture && !complete && (isBusy ? GROWING : "The candidates are incomplete.");
  const key = status === "multiple" && complete && !text && !desk.view.unfinished.length && KEY;
  $("findings").dataset.status = status;
  $("findings").ariaBusy = isBusy;
  say($("verdict"), verdict ?? (isBusy ? "Solving…" : "Not known"));
  say($("why"), [text, error && `Stopped: ${forThePage(error)}.`, growing, key].filter(Boolean).join(" "));
  highlight("fault", known);
}

async function analyse() {
  const [signal, known] = [newSignal(), {}];
  showCandidates();
  show(known, true);
  const timer = setTimeout(async () => {
    const status = await call("status", undefined, { quiet: true }).catch(() => null);
    if (status?.compiling && !signal.aborted && !known.verdict && !known.error) say($("why"), COMPILING);
  }, SLOW_MS);
  try {
    const response = await fetch("api/analyse", { method: "POST", body: JSON.stringify({ draft: desk.draft }), signal });
    for await (const line of response.ok ? linesOf(response) : [await response.json()]) {
      if (signal.aborted) return;
      if (line.picture) showCandidates(line);
      show(Object.assign(known, line), true);
    }
  } catch (error) {
    if (!isAbort(error)) known.error = "the server does not answer";
  } finally {
    clearTimeout(timer);
  }
  if (!signal.aborted) show(known, false);
}

desk.addEventListener("change", analyse);
