// The player's preferences. Each is a class of the page's body, on which the style sheets act.

import { addDialog, setUpDialog } from "./dialog.js";
import { load, save } from "./storage.js";

const KEY = "gridwright-settings";
const SETTINGS = {
  "no-timer": "Hide the timer",
  "fixed-marks": "Give each centre mark a fixed place, as on a keypad",
  "plain-colours": "Leave the patterns out of the colours",
};

const tick = ([name, label]) => `<label class="tick"><input type="checkbox" name="${name}"> ${label}</label>`;
const form = addDialog("settings-dialog", "Settings", Object.entries(SETTINGS).map(tick).join("")).querySelector("form");

function apply() {
  const chosen = load(KEY)?.chosen ?? [];
  for (const name of Object.keys(SETTINGS)) {
    document.body.classList.toggle(name, (form.elements[name].checked = chosen.includes(name)));
  }
}

form.onchange = () => {
  save(KEY, { chosen: [...new FormData(form).keys()] });
  apply();
};
setUpDialog("settings-dialog", { prepare: apply });
apply();
