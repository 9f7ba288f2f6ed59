// The dialogs that bring a puzzle.

import { linkedIn } from "./address.js";
import { call, forThePage } from "./api.js";
import { addDialog, setUpDialog } from "./dialog.js";
import { $, counted, say, showList } from "./dom.js";
import { labelOf, start } from "./game.js";
import { kinds, setUpRecipe } from "./recipe.js";

const AT_ONCE = 5000; // puzzles of a list
const NEW_FIELDS = `<fieldset class="recipe fields" aria-label="What to make"></fieldset>`;
const OPEN_FIELDS = `
  <label>Paste a line, a grid, a table, a link or a record <textarea name="text" rows="7" spellcheck="false"></textarea></label>
  <label>Or choose a file or a workbook <input type="file" name="file"></label>
  <label>Kind <select name="kind"><option value="">Tell from the input</option></select></label>
  <label class="tick"><input type="checkbox" name="partly"> Open a link without the rules that are not understood</label>
  <div id="found" hidden>
    <ul id="problems" class="notice error" tabindex="0" aria-label="Left out"></ul>
    <label><span id="choose"></span><select name="which"></select></label>
    <button type="button" id="read-on">List the next ones</button>
  </div>`;

export let opened = { puzzles: [], more: false }; // the list that a puzzle was last opened from

export async function startNew(request, signal) {
  const { puzzles } = await call("generate", request, { signal });
  await start(puzzles[0].record, request);
}

const recipe = setUpRecipe(addDialog("new-dialog", "New puzzle", NEW_FIELDS, "Start").querySelector("form"));
setUpDialog("new-dialog", { prepare: recipe.prepare, submit: async (signal) => startNew(await recipe.request(), signal) });

const form = addDialog("open-dialog", "Open a puzzle", OPEN_FIELDS, "Open it").querySelector("form");
const { text, file, kind, partly, which } = form.elements;

let offered = null; // the part of the input that is on show, and where it starts

function offer(found) {
  offered = found;
  $("found").hidden = !found;
  if (!found) return;
  const { puzzles, problems, more, first } = found;
  const option = ({ name, place, record }, index) =>
    new Option([`${first + index}. ${name}`, labelOf(record) || place, record.grade].filter(Boolean).join(" · "), index);
  which.replaceChildren(...puzzles.map(option));
  const part = first > 1 ? "the next " : more ? "the first " : "";
  const others = problems.length ? ` (${problems.length} left out)` : "";
  say($("choose"), `Choose from ${part}${counted(puzzles.length, "puzzle")}${others}`);
  showList($("problems"), problems.map((problem) => `Left out: ${forThePage(problem)}`));
  $("read-on").hidden = !more;
  which.focus();
}

// A browser will not read a file that has changed since it was chosen.
async function bytesOf(chosen) {
  try {
    return await chosen.arrayBuffer();
  } catch {
    file.value = "";
    throw new Error(`${chosen.name} has changed since you chose it. Choose it again.`);
  }
}

async function read(first, signal) {
  const [chosen] = file.files;
  const query = { kind: kind.value, ignore_unread: partly.checked, name: chosen?.name ?? "", start: first, limit: AT_ONCE };
  const body = chosen ? await bytesOf(chosen) : (linkedIn(text.value) ?? text.value);
  return { ...(await call("read", body, { query, signal })), first };
}

async function submit(signal, button) {
  let found = offered;
  if (!found || button === $("read-on")) {
    found = await read(offered ? offered.first + AT_ONCE : 1, signal);
    offer(found.puzzles.length === 1 && !found.problems.length && !offered ? null : found);
    if (offered) return false;
  }
  await start(found.puzzles[offered ? which.value : 0].record);
  opened = found;
}

async function prepare() {
  form.reset();
  offer(null);
  if (kind.length === 1) kind.append(...(await kinds()).map(({ name, title }) => new Option(title, name)));
}

setUpDialog("open-dialog", { prepare, submit });
for (const field of [text, file, kind, partly]) field.addEventListener("input", () => offer(null));
text.addEventListener("input", () => (file.value = ""));
file.addEventListener("click", () => (file.value = "")); // or choosing the same file again would keep its old contents
$("read-on").onclick = () => form.dispatchEvent(new SubmitEvent("submit", { submitter: $("read-on"), cancelable: true }));
