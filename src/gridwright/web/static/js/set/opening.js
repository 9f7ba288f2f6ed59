// The dialogs that bring a draft: an empty one, a puzzle from elsewhere, or one that was kept.

import { call } from "../api.js";
import { addDialog, setUpDialog } from "../dialog.js";
import { $, capitalised } from "../dom.js";
import { kindOptions, setUpReading } from "../reading.js";
import { setUpShelf } from "../shelving.js";
import { load } from "../storage.js";
import { grid } from "./board.js";
import { desk, drafts, resume, start } from "./desk.js";

const NEW_FIELDS = `
  <label>Kind <select name="kind"></select></label>
  <div class="fields">
    <label><span>Rows</span> <input name="rows" type="number" required></label>
    <label>Columns <input name="columns" type="number" required></label>
  </div>`;

let sizes;
const allSizes = async () => (sizes ??= await call("sizes", {}));

export async function startEmpty() {
  const [[kind, { shape }]] = Object.entries(await allSizes());
  await start({ kind, rows: shape[0], columns: shape[1] }, { isKept: false });
}

function setUpNew() {
  const { kind, rows, columns } = addDialog("new-dialog", "A new draft", NEW_FIELDS, "Start").querySelector("form").elements;
  async function showSizes() {
    const { shape, square, least, most } = (await allSizes())[kind.value];
    for (const [side, field] of [rows, columns].entries()) Object.assign(field, { min: least, max: most, value: shape[side] });
    columns.parentElement.hidden = square;
    rows.previousElementSibling.textContent = square ? "Size" : "Rows";
  }
  kind.onchange = showSizes;
  setUpDialog("new-dialog", {
    prepare: () => kind.length || kindOptions().then((options) => kind.append(...options)).then(showSizes),
    submit: (signal) => start({ kind: kind.value, rows: rows.valueAsNumber, columns: columns.valueAsNumber }, { signal }),
  });
}

function describe({ name, draft = {} }, key) {
  const size = draft.givens && `${draft.givens.length}×${draft.givens[0]?.length}`;
  const kind = name ?? capitalised(String(draft.kind ?? "draft"));
  return { name: String(draft.title || kind), details: [key === desk.key && "on the board", draft.title && kind, size] };
}

// Once a dialog has brought another draft, Enter must go to its first sum, and not open the dialog again.
function handOverToTheBoard(dialog) {
  let before;
  document.querySelector(`[data-opens=${dialog.id}]`).addEventListener("click", () => (before = desk.key));
  dialog.addEventListener("close", () => {
    if (desk.key === before) return;
    grid.select([], 0);
    grid.cells[0].focus({ preventScroll: true, focusVisible: false });
  });
}

// `replace` puts another draft on the board, if the one there has been deleted.
export function setUpOpening(replace) {
  setUpNew();
  setUpReading((record, signal) => start({ record }, { signal }), { takesDrafts: true });
  const onClose = () => desk.played && !load(desk.key) && replace();
  setUpShelf("drafts-dialog", { heading: "Your drafts", shelf: drafts, describe, resume, onClose });
  for (const id of ["new-dialog", "open-dialog", "drafts-dialog"]) handOverToTheBoard($(id));
}
