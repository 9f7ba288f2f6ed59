// What the page says of the puzzle itself: its name, its rules, any that were left out, and a flaw.

import { call, latest } from "./api.js";
import { flag } from "./board.js";
import { $, isPhone, labelOf, say, showList } from "./dom.js";
import { game, unplayed } from "./game.js";

const UNREAD = "Rules were left out, so this may be another puzzle than the setter's. The board, hints and checks lack ";

// On a phone the rules would push the pad out of sight, so they start open only where they are likely to be news.
const USUAL_SENTENCES = 2;

const newSignal = latest();

async function warnOfFlaws() {
  say($("flaw"), "");
  const { text, cells } = await call("solvable", unplayed(), { signal: newSignal(), quiet: true });
  say($("flaw"), text);
  flag("differs", cells);
}

game.addEventListener("start", () => {
  const { view, record } = game;
  say($("name"), view.name);
  const sentences = view.rule.split(/(?<=\.) (?=[A-Z])/);
  const setterRules = record.rules_text === view.rule ? "" : (record.rules_text ?? ""); // our own links repeat ours
  showList($("rule"), sentences);
  $("rules").open = !isPhone() || (!game.past.length && (sentences.length > USUAL_SENTENCES || setterRules));
  say($("grade"), record.grade ?? "");
  say($("label"), labelOf({ ...record, title: record.title !== view.name && record.title }));
  say($("unread"), record.unread ? `${UNREAD}${[record.unread].flat().join("; ")}.` : "");
  say($("setter-rules"), setterRules);
  document.title = `${view.name} · Gridwright`;
  warnOfFlaws().catch(() => {}); // nobody asked, so a failure is no news
});

$("close-flaw").onclick = () => say($("flaw"), "");
