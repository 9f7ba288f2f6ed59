// The dialog that reads a pasted puzzle, a link or a file, and asks which puzzle of a list is meant.

import { linkedIn } from "./address.js";
import { call, forThePage } from "./api.js";
import { addDialog, setUpDialog } from "./dialog.js";
import { $, counted, labelOf, say, showList } from "./dom.js";
import { kinds } from "./recipe.js";

const AT_ONCE = 5000; // puzzles of a list
const FIELDS = `
  <label>Paste a line, a grid, a table, a link or a record <textarea name="text" rows="7" spellcheck="false"></textarea></label>
  <label>Or choose a file or a workbook <input type="file" name="file"></label>
  <label>Kind <select name="kind"><option value="">Tell from the input</option></select></label>
  <label class="tick"><input type="checkbox" name="partly"> Open a link without the rules that are not understood</label>
  <div id="found" hidden>
    <ul id="problems" class="notice error" tabindex="0" aria-label="Left out"></ul>
    <label><span id="choose"></span><select name="which"></select></label>
    <button type="button" id="read-on">List the next ones</button>
  </div>`;

export const kindOptions = async () => (await kinds()).map(({ name, title }) => new Option(title, name));

const form = addDialog("open-dialog", "Open a puzzle", FIELDS, "Open it").querySelector("form");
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

async function prepare() {
  form.reset();
  offer(null);
  if (kind.length === 1) kind.append(...(await kindOptions()));
}

// `take(record, signal, found)` gets the chosen puzzle. With `takesDrafts`, the record in one of our links goes to it unread.
export function setUpReading(take, { takesDrafts = false } = {}) {
  async function submit(signal, button) {
    const linked = takesDrafts && !file.files.length && linkedIn(text.value);
    if (linked) return take(linked, signal);
    let found = offered;
    if (!found || button === $("read-on")) {
      found = await read(offered ? offered.first + AT_ONCE : 1, signal);
      offer(found.puzzles.length === 1 && !found.problems.length && !offered ? null : found);
      if (offered) return false;
    }
    await take(found.puzzles[offered ? which.value : 0].record, signal, found);
  }
  setUpDialog("open-dialog", { prepare, submit });
}

for (const field of [text, file, kind, partly]) field.addEventListener("input", () => offer(null));
text.addEventListener("input", () => (file.value = ""));
file.addEventListener("click", () => (file.value = "")); // or choosing the same file again would keep its old contents
$("read-on").onclick = () => form.dispatchEvent(new SubmitEvent("submit", { submitter: $("read-on"), cancelable: true }));
