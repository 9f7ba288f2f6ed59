// The fields of a booklet.

import { addDialog } from "./dialog.js";
import { isPhone } from "./dom.js";

const FIELDS = `
  <div class="fields">
    <label class="wide">Title <input name="title" placeholder="Puzzles" maxlength="120"></label>
    <label>Contents
      <select name="contents">
        <option value="new">New puzzles</option>
        <option value="current">This puzzle</option>
        <option value="opened">All that I last opened</option>
      </select>
    </label>
    <label>How many <input name="count" type="number" value="8" min="1" max="5000" required></label>
  </div>
  <fieldset class="recipe fields" aria-label="What to make"></fieldset>
  <details ${isPhone() ? "" : "open"}><summary>Paper, language and answers</summary><div class="fields">
    <label>Paper
      <select name="paper">
        <option value="a4">A4</option><option value="a5">A5</option><option value="letter">Letter</option>
        <option value="8x10in">8×10 in</option><option value="6x9in">6×9 in</option><option value="digest">5.5×8.5 in</option>
      </select>
    </label>
    <label>Language
      <select name="language" title="The translations are model-made. Explanations stay in English.">
        <option value="en">English</option><option value="fi">Suomi</option><option value="de">Deutsch</option>
        <option value="fr">Français</option><option value="es">Español</option><option value="ro">Română</option>
        <option value="ja">日本語</option>
      </select>
    </label>
    <label>To a page
      <select name="per_page"><option value="">As many as suit</option><option>1</option><option>2</option><option>4</option><option>6</option></select>
    </label>
    <label class="tick"><input type="checkbox" name="large_print"> Large print</label>
    <label class="tick"><input type="checkbox" name="black_only"> Black ink only</label>
    <label class="tick"><input type="checkbox" name="hints"> First hints</label>
    <label class="tick"><input type="checkbox" name="answers" checked> Answers</label>
    <label class="tick"><input type="checkbox" name="worked"> Worked solutions</label>
  </div></details>
  <button type="button" id="add-section">Add these as a section of a book</button>
  <ol id="sections" aria-label="Sections"></ol>
  <div role="status"><ul id="outcome" class="notice"></ul></div>`;

export const form = addDialog("print-dialog", "Print a booklet", FIELDS, "Make the PDF").querySelector("form");
