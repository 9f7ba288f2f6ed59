// The time spent on a game. It runs while the game is unsolved, unpaused and in sight.
// It is kept apart from the game, so that a tick never writes over a move made in another tab.

import { $, say } from "./dom.js";
import { game } from "./game.js";
import { discard, load, save, shelf } from "./storage.js";

const TICK_MS = 250;
const LONGEST_TICK_MS = 5000; // after a longer one, the computer was asleep
const PREFIX = "gridwright-time:";

let clock = { ms: 0, paused: false };
let key = null;
let since = null; // when the time was last counted, while it runs

function inMinutes(ms) {
  const [hours, minutes, seconds] = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

export const timeSpentOn = (gameKey) => load(PREFIX + gameKey) && inMinutes(load(PREFIX + gameKey).ms);
export const isPaused = () => clock.paused;

function tick() {
  const [now, before] = [performance.now(), since];
  since = game.view.solved || clock.paused || document.hidden ? null : now;
  if (before !== null) clock.ms += Math.min(now - before, LONGEST_TICK_MS);
  if (before !== null && (since === null || $("time").textContent !== inMinutes(clock.ms))) save(key, clock);
  say($("time"), inMinutes(clock.ms));
}

function show() {
  tick();
  $("veil").hidden = !clock.paused;
  $("pause").disabled = game.view.solved;
  $("pause").ariaPressed = clock.paused;
  document.querySelector("main").classList.toggle("paused", clock.paused);
  for (const part of document.querySelectorAll(".panel, .modes, #more, #sums, #about")) part.inert = clock.paused;
}

function set(changes) {
  tick();
  save(key, Object.assign(clock, changes));
  show();
}

export const resetTime = () => set({ ms: 0 });

export function togglePause() {
  if (game.view.solved) return;
  set({ paused: !clock.paused });
  (clock.paused ? $("resume") : document.querySelector("#cells [tabindex='0']")).focus({ preventScroll: true });
}

function takeUp() {
  [key, since] = [PREFIX + game.key, null];
  clock = { ms: 0, paused: false, ...load(key) };
  show();
}

for (const [kept] of shelf("time").all()) if (!load(kept.slice(PREFIX.length))) discard(kept);

$("pause").onclick = $("resume").onclick = togglePause;
$("reset-time").onclick = resetTime;
game.addEventListener("start", takeUp);
game.addEventListener("change", show);
document.addEventListener("visibilitychange", () => key && (document.hidden ? tick() : takeUp()));
window.addEventListener("storage", (event) => event.key === key && takeUp());
setInterval(() => key && tick(), TICK_MS);
