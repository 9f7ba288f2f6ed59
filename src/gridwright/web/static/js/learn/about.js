// Beside a game: what it is practice for, and how hard it is. Nothing here names a cell until the player asks.

import { call, latest } from "../api.js";
import { $, capitalised, counted, element, fromMarkup, say } from "../dom.js";
import { game, start, unplayed } from "../game.js";
import { showError } from "../notices.js";
import { walkFrom } from "../walk.js";
import { lessonLink, practiceRecord } from "./teaching.js";

const UNRATED = { unknown: "The time ran out.", other: "Only a puzzle with exactly one solution has a rating." };

$("play").append(
  fromMarkup(`<div id="practice" class="card" hidden><p id="purpose"></p><button id="practise-again">Another position</button></div>`),
);
$("about").append(
  fromMarkup(`
  <details id="difficulty">
    <summary><h3>Rating and crux</h3></summary>
    <dl id="figures"></dl>
    <ul id="needs" aria-label="Techniques"></ul>
    <div id="progress" aria-hidden="true" hidden><span></span></div>
    <p id="crux" role="status"></p>
    <button id="reveal-crux" hidden></button>
  </details>`),
);

const newSignal = latest();
const newPractice = latest();

function showPurpose({ technique, easier }) {
  $("purpose").replaceChildren("Practice: ", lessonLink(technique, technique), ". Find its step, or ask for a hint.");
  if (easier) $("purpose").append(` Pass over the one by ${easier}.`);
}

function showFigures({ grade, er, lower_bounds: bounds = [], score, md, stars }) {
  const figures = {
    Grade: grade && capitalised(grade),
    Rating: er && `${bounds.includes("er") ? "at least " : ""}${er.toFixed(1)} ER`,
    Score: score && Math.round(score).toLocaleString("en"),
    MD: md && `about ${md.toLocaleString("en")} ${"★".repeat(stars)}`,
  };
  const pair = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  $("figures").replaceChildren(...Object.entries(figures).filter(([, value]) => value).map(pair));
}

function showCrux({ status, techniques, crux, to_fill: toFill }) {
  const need = ({ technique, count }) => element("li", {}, lessonLink(technique), element("small", {}, ` ×${count}`));
  $("needs").replaceChildren(...techniques.map(need));
  $("progress").hidden = $("reveal-crux").hidden = !crux;
  if (!crux) return say($("crux"), status === "unique" ? "" : (UNRATED[status] ?? UNRATED.other));
  const when = crux.filled ? `after ${crux.filled} of the ${counted(toFill, "empty cell")} are filled` : "before any cell is filled";
  $("progress").style.setProperty("--share", crux.filled / toFill);
  $("crux").replaceChildren(`The hardest step comes ${when}. It is by `, lessonLink(crux.technique, crux.technique), `. ${crux.where ?? ""}`);
  say($("reveal-crux"), crux.where ? "Show that step and its grid" : "Where is it?");
  $("reveal-crux").onclick = () => (crux.where ? walkFrom(crux.frame) : ask("crux", showCrux, newSignal(), { reveal: "where" }));
}

const ask = (name, show, signal, query) => call(name, unplayed(), { signal, query }).then(show, showError);

$("difficulty").ontoggle = async () => {
  const signal = newSignal();
  if (!$("difficulty").open) return;
  await ask("rating", showFigures, signal);
  await ask("crux", showCrux, signal);
};

$("practise-again").onclick = () => practiceRecord(game.record.practice, newPractice()).then(start).catch(showError);

game.addEventListener("start", () => {
  const { practice } = game.record;
  $("practice").hidden = typeof practice?.technique !== "string";
  if (!$("practice").hidden) showPurpose(practice);
  newSignal();
  $("difficulty").open = false;
  showFigures({});
  showCrux({ status: "unique", techniques: [] });
});
