// One lesson: its words, its example, and the way to practise it.

import { openIn } from "../address.js";
import { call, latest } from "../api.js";
import { $, capitalised, element, say, showPicture } from "../dom.js";
import { showError } from "../notices.js";
import { stepper } from "./stepper.js";
import { lessonLink, practiceRecord, showLines } from "./teaching.js";

const newSignal = latest();
const examples = new Map(); // each technique's, once it has come
const links = stepper((frame) => showFrame(frame ?? examples.get(shown.technique)));

let shown = null;

export async function exampleOf(technique) {
  if (!examples.has(technique)) examples.set(technique, await call("example", {}, { query: { technique } }));
  return examples.get(technique);
}

export const practise = (technique, puzzle) =>
  practiceRecord({ technique, puzzle }, newSignal()).then((record) => openIn("./", record), showError);

export const difficultyOf = ({ grade, rating }) =>
  element("span", { className: `tag ${grade}`, title: "Its grade and rating" }, `${capitalised(grade)} ${rating.toFixed(1)}`);

function showFrame(frame) {
  showPicture($("example"), frame.picture);
  showPicture($("key"), frame.legend);
  say($("example-heading"), frame.title ?? "In this example");
  showLines($("reasoning"), frame);
  if (frame.title) $("working").scrollIntoView({ block: "nearest" });
}

async function showExample(lesson) {
  showFrame({ text: "" });
  say($("example-note"), "");
  links.offer(null);
  const example = await exampleOf(lesson.technique);
  if (lesson !== shown) return;
  showFrame(example);
  links.offer(example.record, example);
  if (lesson.puzzles.length) say($("example-note"), `${example.name}. ${example.rule}`);
  if (example.easier) $("example-note").append("Another technique has a step here too: ", lessonLink(example.easier, example.easier), ".");
}

export function showLesson(lesson, previous, next) {
  const { technique, other_names: others, puzzles } = (shown = lesson);
  const neighbour = (other, pattern) =>
    other ? lessonLink(other.technique, pattern.replace("…", capitalised(other.technique))) : element("span");
  document.title = `${capitalised(technique)} · Gridwright`;
  say($("to-index"), `‹ All techniques · ${lesson.chapter}`);
  say($("technique"), capitalised(technique));
  $("difficulty").replaceChildren(difficultyOf(lesson));
  say($("other-names"), others.length ? `Also known as ${others.join(", ")}` : "");
  say($("idea"), lesson.idea);
  say($("tip"), lesson.tip);
  $("puzzle").replaceChildren(...puzzles.map((name) => new Option(name)));
  $("puzzle").hidden = puzzles.length < 2;
  $("neighbours").replaceChildren(neighbour(previous, "‹ …"), neighbour(next, "… ›"));
  window.scrollTo(0, 0);
  $("lesson").querySelector("h2").focus({ preventScroll: true });
  showExample(lesson).catch(showError);
}

$("working").append(links.box);
$("practise").onclick = () => practise(shown.technique, $("puzzle").value);
