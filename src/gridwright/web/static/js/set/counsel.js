// The buttons that help with setting. What they say holds for one draft, and goes when that changes.

import { call, latest } from "../api.js";
import { $, capitalised, say } from "../dom.js";
import { isAbort } from "../notices.js";
import { highlight } from "./board.js";
import { alter, desk, isSamePuzzle, settled } from "./desk.js";

const newSignal = latest();
let seed = 0; // another for each press, so that undoing and pressing again gives other clues

function show(counsel = {}, onAccept = null) {
  say($("counsel-text"), counsel.text ?? "");
  highlight("counsel", counsel);
  if (counsel.cells?.length || counsel.clues?.length) $("stage").scrollIntoView({ block: "nearest" });
  Object.assign($("accept"), { hidden: !onAccept, onclick: onAccept });
}

function drop() {
  newSignal();
  show();
}

// The labels may have been typed since the question was asked. It is not taken if another change came first.
async function adopt(asked, { draft }) {
  const changed = Object.entries(draft).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(asked[key]));
  const signal = newSignal();
  await alter(() => (signal.aborted ? {} : Object.fromEntries(changed)));
  return isSamePuzzle(desk.draft, draft);
}

function onPress(name, use, choices = () => ({})) {
  $(name).onclick = async () => {
    await settled();
    const [{ draft }, signal] = [desk, newSignal()];
    show({ text: "Working it out…" });
    try {
      await use(await call(name, { draft, ...choices() }, { signal, quiet: true }), draft);
    } catch (error) {
      if (!isAbort(error)) show({ text: `${capitalised(error.message).replace(/\.$/, "")}.` });
    }
  };
}

const wishes = () => ({ tool: desk.tool, seed: seed++ });

onPress("spare", (answer) => show(answer));
onPress("grade", (answer) => show(answer));
onPress("suggest", (answer, asked) => show(answer, answer.draft && (() => adopt(asked, answer))), wishes);
onPress("unique", (answer, asked) => adopt(asked, answer).then((isTaken) => show(isTaken ? answer : {})), wishes);

$("drop-counsel").onclick = drop;
desk.addEventListener("change", drop);
desk.addEventListener("view", () => say($("suggests"), desk.view.suggests));
