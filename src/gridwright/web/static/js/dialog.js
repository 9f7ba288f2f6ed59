// What all dialogs share.

import { $, say } from "./dom.js";
import { showError, showWaiting } from "./notices.js";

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
