// The draft's solution, step by step, in a dialog.

import { call, latest } from "../api.js";
import { addDialog, setUpDialog } from "../dialog.js";
import { $, say, showPicture } from "../dom.js";
import { showError } from "../notices.js";
import { finished, settled } from "./desk.js";

const FIELDS = `
  <div class="sheet"><div id="walk-picture"></div><div id="walk-legend"></div></div>
  <div class="row">
    <button type="button" name="back">Back</button>
    <input type="range" name="slider" min="1" max="1" value="1" aria-label="Step">
    <button type="button" name="forward" autofocus>Forward</button>
  </div>
  <div aria-live="polite"><h3 id="walk-title"></h3><p id="walk-text"></p></div>`;

const dialog = addDialog("walk-dialog", "Walk through", FIELDS);
const { back, slider, forward } = dialog.querySelector("form").elements;
const newSignal = latest();

function show({ frame = 1, frames = 1, title = "", text = "", picture, legend }) {
  showPicture($("walk-picture"), picture);
  showPicture($("walk-legend"), legend);
  Object.assign(slider, { max: frames, value: frame, ariaValueText: title });
  say($("walk-title"), frames > 1 ? `${title} (${frame} / ${frames})` : title);
  say($("walk-text"), text);
  back.ariaDisabled = frame === 1;
  forward.ariaDisabled = frame === frames;
}

async function goTo(frame) {
  const signal = newSignal();
  try {
    await settled();
    show(await call("walk", finished(), { query: { frame }, signal }));
  } catch (error) {
    showError(error, dialog.querySelector("[role=alert]"));
  }
}

function step(by) {
  slider.stepUp(by);
  goTo(slider.value);
}

back.onclick = () => step(-1);
forward.onclick = () => step(1);
slider.oninput = () => goTo(slider.value);
dialog.onkeydown = ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && target !== slider) step(by);
};
dialog.addEventListener("close", newSignal);
setUpDialog("walk-dialog", { prepare: () => void (show({}), goTo(1)) });
