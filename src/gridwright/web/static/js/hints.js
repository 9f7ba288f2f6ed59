// The card of advice: clashes, the end of the game, a check of the work, and hints stage by stage.

import { call, latest } from "./api.js";
import { draw, reveal } from "./board.js";
import { clearTheDock } from "./dock.js";
import { $, element, say } from "./dom.js";
import { change, game, inTurn } from "./game.js";
import { stepper } from "./learn/stepper.js";
import { lessonLink, showLines } from "./learn/teaching.js";
import { showError } from "./notices.js";

// What the card's button says at each stage. The last one makes the change.
const FOR_A_STEP = ["Which technique?", "Show the move", "Make this move"];
const FOR_MISTAKES = ["Which cell?", "Which mark?", "Put it right"];
const SOLVED_IN_PART = "Solved, by the rules that were understood. Check the others yourself.";
const CLASHES_TOLD = 3;

const newSignal = latest();
const links = stepper((frame) => (frame ? showLink(frame) : show()));
const lesson = element("p", { id: "hint-lesson" });
let advice = null; // the server's answer, while it is on show
let stage = 0;

function tell(text, classes, isDocked, told = 0) {
  showLines($("advice-text"), { text, told });
  $("advice").className = `card ${classes} ${isDocked ? "docked" : ""}`;
  $("close-advice").hidden = !isDocked;
  clearTheDock();
}

const hasMore = () => advice && stage + 1 < advice.stages.length;

function show() {
  const shown = advice.stages[stage];
  const isWrong = advice.mistakes?.length > 0;
  say($("follow"), (isWrong ? FOR_MISTAKES : FOR_A_STEP).at(hasMore() ? stage : -1));
  $("follow").hidden = !advice.after;
  offerMore(stage > 0 && advice.step);
  tell(shown.text, isWrong ? "wrong" : "", true);
  draw(shown.picture ? shown : game.view);
  reveal(shown.cells ?? []);
  $("advice").scrollIntoView({ block: "nearest" });
}

// Once a hint has named its technique, there is its lesson, and perhaps a chain to go through.
function offerMore(step) {
  lesson.replaceChildren(...(step ? [lessonLink(step.technique, `Lesson: ${step.technique}`)] : []));
  links.offer(game.record, step ? advice : {});
}

function showLink(frame) {
  tell(`${frame.title}\n${frame.text}`, "stepping", true, frame.told && frame.title.length + 1 + frame.told);
  draw(frame);
  reveal(frame.cells);
}

async function ask(name) {
  try {
    const record = await inTurn(() => game.record);
    advice = await call(name, record, { signal: newSignal() });
    stage = 0;
    show();
  } catch (error) {
    showError(error);
  }
}

export function hint() {
  if (!hasMore()) return ask("hint");
  stage += 1;
  show();
}

export function dropAdvice() {
  const { solved, clashes } = game.view;
  newSignal();
  advice = null;
  if (document.activeElement === $("follow")) $("hint").focus({ preventScroll: true });
  $("follow").hidden = true;
  offerMore(null);
  if (solved) tell(game.record.unread ? SOLVED_IN_PART : "Solved. Well done!", "solved", true);
  else tell(clashes.slice(0, CLASHES_TOLD).map((clash) => clash.text).join("\n"), "wrong", false);
}

$("advice-text").classList.add("lines");
$("follow").before(lesson, links.box);
$("hint").onclick = hint;
$("check").onclick = () => ask("check");
$("follow").onclick = () => (hasMore() ? hint() : change(() => advice?.after));
$("close-advice").onclick = () => {
  dropAdvice();
  if (game.view.solved) tell($("advice-text").textContent, "solved", false);
  draw(game.view);
  $("hint").focus({ preventScroll: true });
};
game.addEventListener("change", dropAdvice);
