// The form for a booklet.

import { call, forThePage } from "./api.js";
import { setUpDialog } from "./dialog.js";
import { $, counted, element, say, showList } from "./dom.js";
import { showError } from "./notices.js";
import { form } from "./print-form.js";
import { setUpRecipe } from "./recipe.js";
import { addSection, sections } from "./sections.js";

const DOWNLOAD_MS = 60_000;
const TICKS = ["large_print", "black_only", "hints", "answers", "worked"];

const recipe = setUpRecipe(form, { isFolded: true });
const { title, contents, count, paper, language, per_page: perPage } = form.elements;
const choice = (value) => contents.querySelector(`[value=${value}]`);

let current = null; // the record on the board
let opened = { puzzles: [] }; // the list that a puzzle was last opened from

const CONTENTS = {
  new: async () => ({ generate: { ...(await recipe.request()), n: count.valueAsNumber } }),
  current: () => ({ puzzles: [current] }),
  opened: () => ({ puzzles: opened.puzzles.map((puzzle) => puzzle.record) }),
};

function showContents() {
  const isNew = contents.value === "new";
  form.querySelector(".recipe").hidden = count.parentElement.hidden = count.disabled = !isNew;
  const { puzzles, more, first } = opened;
  const part = `Your list is longer than a booklet can be, so this prints ${counted(puzzles.length, "puzzle")} of it.`;
  showList($("outcome"), contents.value === "opened" && (more || first > 1) ? [part] : []);
}

function prepare(record, list) {
  [current, opened] = [record, list];
  const { length } = opened.puzzles;
  choice("current").disabled = !current;
  choice("opened").disabled = !length;
  say(choice("opened"), `All that I last opened${length ? ` (${length.toLocaleString("en")})` : ""}`);
  showContents();
  return recipe.prepare();
}

function download(base64, name) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

// The dialog stays open to say what was left out.
async function submit(signal) {
  showContents();
  const book = {
    ...(sections().length ? { sections: sections() } : await CONTENTS[contents.value]()),
    ...Object.fromEntries(TICKS.map((name) => [name, form.elements[name].checked])),
    title: title.value || null,
    language: language.value,
    paper: paper.value,
    per_page: Number(perPage.value) || null,
  };
  const { pdf, printed, left_out: leftOut } = await call("booklet", book, { signal });
  download(pdf, `${title.value.trim() || "Puzzles"}.pdf`);
  const reasons = leftOut.map((reason) => `Left out: ${forThePage(reason)}`);
  showList($("outcome"), [`The booklet is made, with ${counted(printed, "puzzle")}.`, ...reasons]);
  return !leftOut.length;
}

async function addContents() {
  if (!count.reportValidity()) return;
  const section = await CONTENTS[contents.value]();
  const chosen = (name) => form.elements[name].selectedOptions[0].text;
  const { generate, puzzles } = section;
  const ticked = [...form.querySelectorAll(".recipe input:checked")].map((box) => box.parentElement.textContent.trim());
  const what = generate ? [chosen("kind"), ...ticked, generate.size, generate.grade] : [chosen("contents")];
  addSection(section, `${what.filter(Boolean).join(", ")}: ${counted(generate?.n ?? puzzles.length, "puzzle")}`);
}

$("add-section").onclick = () => addContents().catch((error) => showError(error, form.querySelector("[role=alert]")));
contents.onchange = showContents;

// `puzzle()` gives the record on the board, if any. A view that opens lists gives `list` too.
export function setUpPrinting(puzzle, list) {
  if (!list) contents.value = "current";
  choice("opened").hidden = !list;
  setUpDialog("print-dialog", { prepare: () => prepare(puzzle(), list?.() ?? opened), submit });
}
