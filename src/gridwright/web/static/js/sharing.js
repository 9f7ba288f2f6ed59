// The dialog that gives a link: ours, or one for another program. The page only shows a link, and never follows it.

import { linkTo } from "./address.js";
import { call, latest } from "./api.js";
import { addDialog, setUpDialog } from "./dialog.js";
import { say } from "./dom.js";
import { remark, showError } from "./notices.js";

const choice = (value, name, meaning) =>
  `<label class="choice"><input type="radio" name="target" value="${value}"> <b>${name}</b> <small>${meaning}</small></label>`;

const FIELDS = `
  <fieldset class="choices" aria-label="What to link to">
    ${choice("game", "This game", "With your numbers, marks and colours, for anyone who runs Gridwright")}
    ${choice("draft", "This draft", "To go on editing, even if it is unfinished, for anyone who runs Gridwright")}
    ${choice("puzzle", "This puzzle", "From its start, for anyone who runs Gridwright")}
    ${choice("sudokupad", "SudokuPad", "Anyone can play it in a browser, with nothing to install")}
    ${choice("fpuzzles", "f-puzzles", "For a setter to go on editing")}
  </fieldset>
  <label>Link <input name="link" readonly></label>
  <a target="_blank" rel="noreferrer">Follow it in a new tab</a>`;

// `puzzle()` gives the record to share, and `game()`, if there is a game, the record with the player's work in it.
// The editor gives `draft()` instead.
export function setUpSharing(puzzle, game, draft) {
  const dialog = addDialog("share-dialog", "Share", FIELDS, "Copy");
  const [form, anchor, alert] = ["form", "a", "[role=alert]"].map((selector) => dialog.querySelector(selector));
  const { target, link } = form.elements;
  const newSignal = latest();
  let made;

  async function linkFor(program, signal) {
    if (program === "game") return linkTo(game());
    if (program === "draft") return linkTo(draft(), "set.html");
    if (program === "puzzle") return linkTo(puzzle());
    return (await call("link", puzzle(), { query: { program }, signal })).link;
  }

  async function show() {
    link.value = "";
    anchor.removeAttribute("href");
    say(alert, "");
    made = linkFor(target.value, newSignal());
    await made.then((text) => (anchor.href = link.value = text), (error) => showError(error, alert));
  }

  async function submit() {
    await navigator.clipboard.writeText(await made);
    remark("The link is copied.");
  }

  if (!draft) target[1].parentElement.remove();
  if (!game) target[0].parentElement.remove();
  target[0].checked = true;
  link.onfocus = () => link.select();
  form.onchange = show;
  dialog.addEventListener("close", newSignal);
  setUpDialog("share-dialog", { prepare: () => void show(), submit });
}
