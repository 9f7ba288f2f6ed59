// The link to a game.

import { linkTo } from "./address.js";
import { setUpDialog } from "./dialog.js";
import { $ } from "./dom.js";
import { game } from "./game.js";
import { remark } from "./notices.js";
import { LAYERS } from "./position.js";

// Blank layers are left out, but for notes beside candidates: their absence would mean marks from elsewhere.
function shortened(record) {
  const isUsed = (layer) => record[layer].flat(2).some(Boolean);
  const isKept = (key) => !LAYERS.includes(key) || isUsed(key) || (key === "pencil_notes" && isUsed("candidates"));
  return record.givens ? Object.fromEntries(Object.entries(record).filter(([key]) => isKept(key))) : record;
}

const { link } = $("link-dialog").querySelector("form").elements;
link.onfocus = () => link.select();
setUpDialog("link-dialog", {
  prepare: () => (link.value = linkTo(shortened(game.record))),
  submit: () => navigator.clipboard.writeText(link.value).then(() => remark("The link is copied.")),
});
