// The fields that say what to generate. They are made from the server's list of kinds, so no family is named here.

import { call, latest } from "./api.js";
import { capitalised, element, say } from "./dom.js";
import { isAbort, showError } from "./notices.js";

let known;
export const kinds = async () => (known ??= (await call("kinds")).kinds);

const shown = (choice) => capitalised(String(choice).replaceAll("_", " ")).replace(/(?<=\d)x(?=\d)/, "×");
const labelled = (label, control) => element("label", {}, `${label} `, control);
const tick = (label, properties) =>
  element("label", { className: "tick" }, element("input", { type: "checkbox", ...properties }), ` ${label}`);

// A rule goes by what is drawn for it, and by its type too where that is another word: "Black dot (ratio)".
function named(type, noun) {
  const letters = (text) => text.toLowerCase().replace(/[^a-z]/g, "");
  return letters(noun).includes(letters(type).slice(0, -1)) ? shown(noun) : `${shown(noun)} (${type.replaceAll("_", " ")})`;
}

// Many ticks, which fold up into the names of those that are ticked.
function ticks({ name, label, choices, nouns }, open) {
  const [chosen, boxes] = [element("small"), choices.map((value) => tick(named(value, nouns[value] ?? value), { value }))];
  const chips = element("fieldset", { name, className: "chips", ariaLabel: label }, ...boxes);
  chips.onchange = () => say(chosen, boxes.filter((box) => box.control.checked).map((box) => box.textContent.trim()).join(", "));
  return element("details", { className: "wide", open }, element("summary", {}, label, chosen), chips);
}

function field(option, isFolded) {
  const { name, label, help, type, choices, default: usual } = option;
  if (type === "flag") return tick(label, { name, title: help, checked: Boolean(usual) });
  if (type === "list") return ticks(option, !isFolded);
  if (!choices.length) return labelled(label, element("input", { name, type, title: help, value: usual ?? "" }));
  const options = choices.map((choice) => new Option(shown(choice), choice, false, choice === usual));
  return labelled(label, element("select", { name }, ...(usual === null ? [new Option("Any", "")] : []), ...options));
}

function valueOf(control, type) {
  if (type === "flag") return control.checked || null;
  if (type !== "list") return control.value && type === "number" ? Number(control.value) : control.value || null;
  const ticked = [...control.querySelectorAll(":checked")].map((box) => box.value);
  return ticked.length ? ticked : null;
}

// Returns `prepare`, which fills the form's recipe the first time, and `request`, which reads it.
export function setUpRecipe(form, { isFolded = false } = {}) {
  const [recipe, alert] = [form.querySelector(".recipe"), form.querySelector("[role=alert]")];
  const [kind, grade] = ["kind", "grade"].map((name) => element("select", { name }));
  const newSignal = latest();
  const chosen = () => known.find(({ name }) => name === kind.value).options;
  let wanted = "easy";
  let offered;

  function options() {
    const values = chosen().map(({ name, type }) => [name, valueOf(recipe.elements[name], type)]);
    return { kind: kind.value, ...Object.fromEntries(values.filter(([, value]) => value !== null)) };
  }

  async function offerGrades() {
    const answer = await call("grades", options(), { signal: newSignal(), quiet: true }).catch((error) => {
      showError(error, alert);
      return isAbort(error) ? null : { grades: [] };
    });
    if (!answer) return;
    const option = (name) => new Option(capitalised(name), name, false, name === wanted);
    grade.replaceChildren(new Option("Any", ""), ...answer.grades.map(option));
  }

  const heading = [labelled("Puzzle", kind), labelled("Grade", grade)];
  recipe.onchange = ({ target }) => {
    if (target === grade) return void (wanted = grade.value);
    if (target === kind) {
      const isTick = (option) => ["flag", "list"].includes(option.type);
      while (recipe.children.length > heading.length) recipe.lastChild.remove();
      recipe.append(...chosen().toSorted((a, b) => isTick(a) - isTick(b)).map((option) => field(option, isFolded)));
    }
    offered = offerGrades();
  };

  async function prepare() {
    const made = (await kinds()).filter((each) => each.options);
    if (kind.length) return;
    kind.append(...made.map(({ name, title }) => new Option(title, name)));
    recipe.append(...heading);
    recipe.onchange({ target: kind });
  }

  async function request() {
    await prepare();
    await offered;
    return { ...options(), grade: grade.value || null };
  }

  return { prepare, request };
}
