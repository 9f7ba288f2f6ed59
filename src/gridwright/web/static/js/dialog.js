// What all dialogs share.

import { $, fromMarkup, say } from "./dom.js";
import { showError, showWaiting } from "./notices.js";

// A dialog around the markup of its fields. With an `action`, it has a button of that name that submits it.
export function addDialog(id, heading, fields, action) {
  const dialog = fromMarkup(`
    <dialog id="${id}" aria-labelledby="${id}-heading">
      <form autocomplete="off">
        <h2 id="${id}-heading">${heading}</h2>
        ${fields}
        <footer>
          <p class="notice waiting" role="status"></p>
          <p class="notice error" role="alert"></p>
          <div class="row">
            <button type="button" data-closes>${action ? "Cancel" : "Close"}</button>
            ${action ? `<button class="primary">${action}</button>` : ""}
          </div>
        </footer>
      </form>
    </dialog>`);
  document.body.append(dialog);
  return $(id);
}

// `submit` gets a signal, which closing the dialog aborts, and the button. If it fails or returns false, the dialog stays.
export function setUpDialog(id, { submit = () => {}, prepare = () => {} }) {
  const dialog = $(id);
  const [form, button, alert] = ["form", ".primary", "[role=alert]"].map((selector) => dialog.querySelector(selector));
  const report = (error) => showError(error, alert);
  let controller;
  document.querySelector(`[data-opens=${id}]`).onclick = async () => {
    say(alert, "");
    await Promise.resolve(prepare()).catch(report);
    dialog.showModal();
  };
  dialog.querySelector("[data-closes]").onclick = () => dialog.close();
  dialog.addEventListener("close", () => {
    controller?.abort();
    showWaiting("");
  });
  form.addEventListener("input", () => say(alert, ""));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    controller = new AbortController();
    button.ariaDisabled = true; // a button that is truly disabled would drop the focus
    say(alert, "");
    try {
      if ((await submit(controller.signal, event.submitter)) !== false) dialog.close();
    } catch (error) {
      report(error);
    }
    button.ariaDisabled = null;
  };
}
