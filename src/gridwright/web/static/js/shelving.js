// The dialog that lists a shelf of games or drafts, to go back to and to delete from.

import { addDialog, setUpDialog } from "./dialog.js";
import { capitalised, element } from "./dom.js";
import { showError } from "./notices.js";
import { discard, load, save } from "./storage.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

// A button with `data-opens` set to the id opens it. `describe(kept, key)` gives a `name` and a list of `details`.
// `resume(key)` may fail, and `onClose` is the time to replace the one on the board if it has been deleted.
export function setUpShelf(id, { heading, shelf, describe, resume, onClose }) {
  const dialog = addDialog(id, heading, `<ul class="shelf"></ul>`);

  async function goBackTo(key) {
    try {
      await resume(key);
      dialog.close();
    } catch (error) {
      showError(error, dialog.querySelector("[role=alert]"));
    }
  }

  // What is deleted can be brought back for as long as its row is on show.
  function row([key, kept]) {
    const { name, details } = describe(kept, key);
    const small = capitalised([...details, kept.played && WHEN.format(kept.played)].filter(Boolean).join(" · "));
    const text = [element("bdi", {}, name), element("small", {}, small)];
    const opener = element("button", { type: "button", onclick: () => goBackTo(key) }, ...text);
    const deleter = element("button", { type: "button" }, "Delete");
    deleter.onclick = () => {
      opener.disabled = !opener.disabled;
      deleter.textContent = opener.disabled ? "Bring back" : "Delete";
      if (opener.disabled) {
        kept = load(key) ?? kept;
        discard(key);
      } else save(key, { version: 1, ...kept });
    };
    return element("li", {}, opener, deleter);
  }

  setUpDialog(id, { prepare: () => dialog.querySelector("ul").replaceChildren(...shelf.all().map(row)) });
  dialog.addEventListener("close", onClose);
}
