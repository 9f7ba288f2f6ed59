// Starts the page with the game in its address, or else this tab's, or else the last one played, or else a new one.

import { openIn, takeLinked } from "./address.js";
import { call, latest } from "./api.js";
import { $ } from "./dom.js";
import "./finish.js";
import { game, games, resume, start, unplayed } from "./game.js";
import { setUpGames } from "./games.js";
import "./heading.js";
import "./keyboard.js";
import "./learn/about.js";
import { showError } from "./notices.js";
import { opened, startNew } from "./opening.js";
import { shortened } from "./position.js";
import { setUpPrinting } from "./printing.js";
import "./settings.js";
import { setUpSharing } from "./sharing.js";
import "./sums.js";
import "./walk.js";

const FIRST_PUZZLE = { grade: "easy" };

const newSignal = latest();

game.addEventListener("start", () => {
  newSignal(); // stops a first puzzle that is still being made
  document.querySelector("main").hidden = $("share").disabled = false;
});

async function followLink() {
  const linked = takeLinked();
  if (linked) await start((await call("read", linked)).puzzles[0].record);
}

// A saved game that will not open is left as it is.
async function goOn() {
  const key = games.keyToResume();
  const refusal = key && (await resume(key).catch((error) => error));
  if (!key || refusal) await startNew(FIRST_PUZZLE, newSignal());
  if (refusal) throw refusal;
}

async function begin() {
  const badLink = await followLink().catch((error) => error);
  if (!game.view) await goOn();
  if (badLink) throw badLink;
}

$("edit").onclick = () => openIn("set.html", unplayed());
setUpSharing(unplayed, () => shortened(game.record));
setUpPrinting(() => game.view && unplayed(), () => opened);
setUpGames(() => goOn().catch(showError));
window.onhashchange = () => followLink().catch(showError);
begin().catch(showError);
