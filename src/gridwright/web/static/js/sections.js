// The list of a book's sections, which the user puts in order.

import { $, element } from "./dom.js";
import { form } from "./print-form.js";

const list = form.querySelector("#sections");
const requests = new WeakMap();

export const sections = () => [...list.children].map((item) => requests.get(item));

export function addSection(request, text) {
  const button = (sign, label, onclick) =>
    element("button", { type: "button", title: label, ariaLabel: `${label}: ${text}`, onclick }, sign);
  // The neighbour is moved, so that the pressed button keeps the focus.
  const item = element(
    "li",
    {},
    element("span", {}, text),
    button("↑", "Move up", () => item.previousSibling && item.after(item.previousSibling)),
    button("↓", "Move down", () => item.nextSibling && item.before(item.nextSibling)),
    button("×", "Remove", () => {
      item.remove();
      $("add-section").focus();
    }),
  );
  requests.set(item, request);
  list.append(item);
}
