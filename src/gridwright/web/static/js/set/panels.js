// All that is round the board and follows from the view: the tools, the clue in hand, the labels and the lists.

import { $, element, say, showList } from "../dom.js";
import { remark } from "../notices.js";
import { grid, toolInHand } from "./board.js";
import { desk, edit, label, select, selectedId, takeTool } from "./desk.js";
import { showForm } from "./forms.js";
import { next } from "./strokes.js";
import { deleteSelected } from "./typing.js";

const FLAWS_SHOWN = 3;

// A list is made again only if its items have changed, since that would take the focus from its buttons.
function showItems(place, items, make) {
  const shape = JSON.stringify(items);
  if (place.shape !== shape) place.replaceChildren(...items.map(make));
  place.shape = shape;
}

function pickUp(name) {
  grid.select([]);
  takeTool(name);
}

// Keys go to a selected clue, so no cell may look selected too.
function takeClue(id) {
  grid.select([]);
  select(() => id);
}

function chip({ name, title, isVisiting }) {
  return element("button", { value: name, className: isVisiting ? "visiting" : "", onclick: () => pickUp(name) }, title);
}

function group([title, tools], index) {
  const chips = element("div", { className: "chips" }, ...tools.map(chip));
  return element("details", { name: "tools", open: !index }, element("summary", {}, title), chips);
}

function showTools() {
  const { tools } = desk.view;
  const bare = ({ name, title }) => ({ name, title });
  const groups = [...new Set(tools.map((tool) => tool.group).filter(Boolean))];
  const grouped = groups.map((title) => [title, tools.filter((tool) => tool.group === title).map(bare)]);
  const atHand = tools.filter((tool) => tool.at_hand || tool.name === desk.tool);
  showItems($("at-hand"), atHand.map((tool) => ({ ...bare(tool), isVisiting: !tool.at_hand })), chip);
  showItems($("tool-groups"), grouped, group);
  showItems($("tool-menu"), [null, ...grouped], (each) => {
    if (!each) return new Option("More…", "");
    return element("optgroup", { label: each[0] }, ...each[1].map(({ name, title }) => new Option(title, name)));
  });
  for (const button of $("toolbox").querySelectorAll("button")) button.ariaPressed = button.value === desk.tool;
  const [strip, held] = [$("at-hand"), $("at-hand").querySelector("[aria-pressed=true]")];
  if (strip.held !== held) strip.scrollLeft = held.offsetLeft - (strip.clientWidth - held.offsetWidth) / 2;
  strip.held = held;
}

function drawAnew(key) {
  next.key = key;
  remark(`Now draw its ${key} on the board.`);
}

function showClueInHand() {
  const [{ selected, tool_rule: rule }, tool] = [desk.view, toolInHand()];
  say($("clue-name"), selected?.name ?? tool.title);
  say($("clue-text"), selected ? selected.text : `${rule} ${tool.how}`.trim());
  $("clue-buttons").hidden = !selected;
  $("extend").hidden = !selected?.cells.length || Boolean(selected.spot);
  showForm($("clue-fields"), selected?.id, selected?.fields ?? [], drawAnew);
}

function switchFor({ title, rule }, index) {
  const box = element("input", { type: "checkbox" });
  box.onchange = () => {
    const isOn = box.checked;
    grid.select([]);
    edit(() => {
      const { id, record } = desk.view.switches[index];
      return isOn ? !id && { action: "add", record } : id && { action: "remove", clue: id };
    });
  };
  return element("label", { className: "tick", title: rule }, box, ` ${title}`);
}

function clueRow({ id, name, finished }) {
  const button = element("button", { value: id, className: finished ? "" : "unfinished", onclick: () => takeClue(id) });
  button.append(name, finished ? "" : " (unfinished)");
  return element("li", {}, button);
}

function showDetails() {
  const { name, rule, settings, switches, clues, unfinished } = desk.view;
  const listed = clues.filter((clue) => clue.id.startsWith("constraints"));
  const more = unfinished.length > FLAWS_SHOWN ? [`And ${unfinished.length - FLAWS_SHOWN} more.`] : [];
  say($("name"), String(desk.draft.title || name));
  say($("rule"), rule);
  say($("clue-count"), listed.length ? String(listed.length) : "");
  say($("unread"), desk.draft.unread ? `Left out when it was opened: ${[desk.draft.unread].flat().join("; ")}.` : "");
  showList($("unfinished"), [...unfinished.slice(0, FLAWS_SHOWN), ...more]);
  showForm($("settings"), "grid", settings);
  showItems($("switches"), switches.map(({ title, rule }) => ({ title, rule })), switchFor);
  for (const [index, box] of [...$("switches").querySelectorAll("input")].entries()) box.checked = Boolean(switches[index].id);
  showItems($("clue-list"), listed.map(({ id, name, finished }) => ({ id, name, finished })), clueRow);
  for (const button of $("clue-list").querySelectorAll("button")) button.ariaPressed = button.value === selectedId();
  for (const field of labels) if (field !== document.activeElement) field.value = desk.draft[field.name] ?? "";
}

const labels = $("labels").querySelectorAll("[name]");
for (const field of labels) field.oninput = () => label(field.name, field.value);

$("tool-menu").onchange = ({ target }) => {
  pickUp(target.value);
  target.value = "";
  target.blur();
};
$("drop-unread").onclick = () => label("unread", "");
$("delete").onclick = deleteSelected;
$("done").onclick = () => select(() => undefined);

desk.addEventListener("view", () => {
  showTools();
  showClueInHand();
  showDetails();
});
