// The dialogs that bring a puzzle.

import { call } from "./api.js";
import { addDialog, setUpDialog } from "./dialog.js";
import { start } from "./game.js";
import { setUpReading } from "./reading.js";
import { setUpRecipe } from "./recipe.js";

const NEW_FIELDS = `<fieldset class="recipe fields" aria-label="What to make"></fieldset>`;

export let opened = { puzzles: [], more: false }; // the list that a puzzle was last opened from

export async function startNew(request, signal) {
  const { puzzles } = await call("generate", request, { signal });
  await start(puzzles[0].record, request);
}

const recipe = setUpRecipe(addDialog("new-dialog", "New puzzle", NEW_FIELDS, "Start").querySelector("form"));
setUpDialog("new-dialog", { prepare: recipe.prepare, submit: async (signal) => startNew(await recipe.request(), signal) });

setUpReading(async (record, signal, found) => {
  await start(record);
  opened = found;
});
