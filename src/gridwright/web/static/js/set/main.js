// The editor's start. It knows no rule: tools, forms and pictures all come from the server.

import { openIn, takeLinked } from "../address.js";
import { $ } from "../dom.js";
import { showError } from "../notices.js";
import { setUpPrinting } from "../printing.js";
import { setUpSharing } from "../sharing.js";
import { desk, drafts, finished, redo, resume, settled, start, undo } from "./desk.js";
import "./board.js";
import "./analysis.js";
import "./helpers.js";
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

desk.addEventListener("view", () => {
  document.querySelector("main").hidden = false;
  $("undo").ariaDisabled = !desk.past.length;
  $("redo").ariaDisabled = !desk.future.length;
  document.querySelector("[data-opens=print-dialog]").disabled = desk.view.unfinished.length > 0;
});

$("undo").onclick = undo;
$("redo").onclick = redo;
$("play").onclick = () => settled().then(() => openIn("./", finished())).catch(showError);
setUpOpening(resumeOrStart);
setUpSharing(finished, null, () => desk.draft);
setUpPrinting(() => desk.draft);
window.addEventListener("hashchange", openLinked);
openLinked();
