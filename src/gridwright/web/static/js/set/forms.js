// A form for a clue or for the grid, made from the fields that the server lists.

import { capitalised, element } from "../dom.js";
import { edit } from "./desk.js";

const EXAMPLES = { numbers: ["", "1 2 3, or 1-9", "1 2, 3 4"], cells: ["", "r1c1 r1c2", "r1c1 r1c2, r2c1 r2c2"] };

function controlFor({ key, control, choices, required, depth }) {
  if (control === "flag") return element("input", { name: key, type: "checkbox" });
  if (control === "choice") {
    const blank = new Option(required ? "Choose…" : "Not stated", "");
    blank.hidden = required;
    return element("select", { name: key }, blank, ...choices.map((choice) => new Option(choice)));
  }
  const inputMode = control === "number" ? "numeric" : "text";
  return element("input", { name: key, inputMode, autocomplete: "off", placeholder: EXAMPLES[control]?.[depth] ?? "" });
}

function row(clue, field, onDraw) {
  const [control, name] = [controlFor(field), capitalised(field.key.replaceAll("_", " "))];
  const isFlag = field.control === "flag";
  control.onchange = () => edit({ action: "change", clue, key: field.key, text: String(isFlag ? control.checked : control.value) });
  if (isFlag) return element("label", { className: "tick" }, control, ` ${name}`);
  const label = element("label", { className: field.depth ? "wide" : "" }, `${name} `, control);
  if (field.control !== "cells") return label;
  const drawer = element("button", { ariaLabel: `Draw the ${field.key} anew`, onclick: () => onDraw(field.key) }, "Draw");
  return element("div", { className: "wide with-button" }, label, drawer);
}

// The controls stay while the clue does, so that the focus does too.
export function showForm(place, clue, fields, onDraw) {
  const shape = JSON.stringify([clue, fields.map(({ text, ...rest }) => rest)]);
  const inOrder = [...fields].sort((one, other) => (one.control === "cells") - (other.control === "cells"));
  if (place.shape !== shape) place.replaceChildren(...inOrder.map((field) => row(clue, field, onDraw)));
  place.shape = shape;
  for (const [index, control] of [...place.querySelectorAll("[name]")].entries()) {
    const { text } = inOrder[index];
    const isBeingTyped = control === document.activeElement && control.type === "text" && control.shown === text;
    if (control.type === "checkbox") control.checked = text === "true";
    else if (!isBeingTyped) control.value = control.shown = text;
  }
}
