// The dialogs that bring a draft: an empty one, a puzzle from elsewhere, or one that was kept.

import { linkedIn } from "../address.js";
import { call } from "../api.js";
import { addDialog, setUpDialog } from "../dialog.js";
import { $, capitalised } from "../dom.js";
import { kinds } from "../recipe.js";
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
const OPEN_FIELDS = `
  <label>A puzzle or a link, pasted <textarea name="text" rows="6" spellcheck="false"></textarea></label>
  <label>Or a file <input name="file" type="file"></label>
  <label>Kind <select name="kind"><option value="">Tell from the puzzle</option></select></label>
  <label class="tick"><input name="partly" type="checkbox"> Open a link without the rules that are not understood</label>
  <label hidden>Which one <select name="which"></select></label>`;

const fieldsOf = (dialog) => dialog.querySelector("form").elements;
const offerKinds = async (menu) => menu.length > 1 || menu.append(...(await kinds()).map(({ name, title }) => new Option(title, name)));

let sizes;
const allSizes = async () => (sizes ??= await call("sizes", {}));

export async function startEmpty() {
  const [[kind, { shape }]] = Object.entries(await allSizes());
  await start({ kind, rows: shape[0], columns: shape[1] }, { isKept: false });
}

function setUpNew() {
  const { kind, rows, columns } = fieldsOf(addDialog("new-dialog", "A new draft", NEW_FIELDS, "Start"));
  async function showSizes() {
    const { shape, square, least, most } = (await allSizes())[kind.value];
    for (const [side, field] of [rows, columns].entries()) Object.assign(field, { min: least, max: most, value: shape[side] });
    columns.parentElement.hidden = square;
    rows.previousElementSibling.textContent = square ? "Size" : "Rows";
  }
  kind.onchange = showSizes;
  setUpDialog("new-dialog", {
    prepare: () => kind.length || offerKinds(kind).then(showSizes),
    submit: (signal) => start({ kind: kind.value, rows: rows.valueAsNumber, columns: columns.valueAsNumber }, { signal }),
  });
}

// From a list, the dialog stays to ask which puzzle is meant.
function setUpOpen() {
  const dialog = addDialog("open-dialog", "Open a puzzle to edit", OPEN_FIELDS, "Open it");
  const { text, file, kind, partly, which } = fieldsOf(dialog);
  let puzzles = [];
  function offer(found) {
    puzzles = found;
    which.replaceChildren(...found.map(({ name, place, record }, index) => new Option(`${index + 1}. ${record.title ?? name} · ${place}`)));
    which.parentElement.hidden = found.length < 2;
  }
  async function submit(signal) {
    const [chosen] = file.files;
    const linked = !chosen && linkedIn(text.value);
    if (!linked && !puzzles.length) {
      const query = { kind: kind.value, ignore_unread: partly.checked, name: chosen?.name ?? "" };
      offer((await call("read", chosen ? await chosen.arrayBuffer() : text.value, { query, signal })).puzzles);
      if (puzzles.length > 1) return false;
    }
    await start({ record: linked || puzzles[which.selectedIndex].record }, { signal });
  }
  for (const field of [text, file, kind, partly]) field.addEventListener("input", () => offer([]));
  text.addEventListener("input", () => (file.value = ""));
  setUpDialog("open-dialog", { prepare: () => (text.form.reset(), offer([]), offerKinds(kind)), submit });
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
  setUpOpen();
  const onClose = () => desk.played && !load(desk.key) && replace();
  setUpShelf("drafts-dialog", { heading: "Your drafts", shelf: drafts, describe, resume, onClose });
  for (const id of ["new-dialog", "open-dialog", "drafts-dialog"]) handOverToTheBoard($(id));
}
