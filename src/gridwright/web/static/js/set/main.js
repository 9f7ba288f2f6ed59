// The editor's start. It knows no rule: tools, forms and pictures all come from the server.

import { openIn, takeLinked } from "../address.js";
import { $ } from "../dom.js";
import { showError } from "../notices.js";
import { setUpPrinting } from "../printing.js";
import { setUpSharing } from "../sharing.js";
import { desk, drafts, finished, redo, resume, settled, start, undo } from "./desk.js";
import "./board.js";
import "./analysis.js";
import "./counsel.js";
import { setUpOpening, startEmpty } from "./opening.js";
import "./panels.js";
import "./walk.js";

// A draft that will not open is left where it is, and the error stays on show beside an empty one.
async function resumeOrStart() {
  const key = drafts.keyToResume();
  await (key ? resume(key) : startEmpty()).catch((error) => (key ? startEmpty() : Promise.resolve()).finally(() => showError(error)));
}

async function openLinked() {
  try {
    const record = takeLinked();
    await (record ? start({ record }) : desk.view || resumeOrStart());
  } catch (error) {
    if (!desk.view) await resumeOrStart();
    showError(error);
  }
}

// A number that is typed in a form is sent only as the press takes the focus away. `check` may refuse the draft.
function waitForChanges(button, check) {
  const act = button.onclick;
  button.onclick = () => settled().then(check).then(act).catch(showError);
}

desk.addEventListener("view", () => {
  document.querySelector("main").hidden = false;
  $("undo").ariaDisabled = !desk.past.length;
  $("redo").ariaDisabled = !desk.future.length;
});

$("undo").onclick = undo;
$("redo").onclick = redo;
$("play").onclick = () => openIn("./", finished());
setUpOpening(resumeOrStart);
setUpSharing(finished, null, () => desk.draft);
setUpPrinting(finished);
waitForChanges($("play"));
waitForChanges(document.querySelector("[data-opens=share-dialog]"));
waitForChanges(document.querySelector("[data-opens=print-dialog]"), finished);
window.addEventListener("hashchange", openLinked);
openLinked();
