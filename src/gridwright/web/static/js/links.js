// A game in an address. Every later release must open these: the record as JSON, in base64url.

import { setUpDialog } from "./dialog.js";
import { $ } from "./dom.js";
import { game } from "./game.js";
import { remark } from "./notices.js";
import { LAYERS } from "./position.js";
import { VERSION, requireKnown } from "./saving.js";

const DAMAGED = "The link is damaged. Was all of it copied?";

// Blank layers are left out, but for notes beside candidates: their absence would mean marks from elsewhere.
function shortened(record) {
  const isUsed = (layer) => record[layer].flat(2).some(Boolean);
  const isKept = (key) => !LAYERS.includes(key) || isUsed(key) || (key === "pencil_notes" && isUsed("candidates"));
  return record.givens ? Object.fromEntries(Object.entries(record).filter(([key]) => isKept(key))) : record;
}

function linkTo(record) {
  const bytes = new TextEncoder().encode(JSON.stringify(shortened(record)));
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const game = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#${new URLSearchParams({ version: VERSION, game })}`;
}

// The encoded game in one of our links, whichever server made it, or null for any other text.
function encodedIn(text) {
  const fields = new URLSearchParams(text.trim().match(/^http[^\s#]*#(\S*)$/)?.[1]);
  if (!fields.has("game") && !fields.has("version")) return null;
  requireKnown(fields.get("version"), "The link");
  return fields.get("game") ?? "";
}

function decoded(encoded) {
  try {
    const base64 = encoded.replace(/[- ]/g, "+").replaceAll("_", "/");
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))));
  } catch {
    throw new Error(DAMAGED);
  }
}

export function linkedIn(text) {
  const encoded = encodedIn(text);
  return encoded === null ? null : decoded(encoded);
}

// The record in the address. It is taken out, so that a reload keeps the moves made since.
export function takeLinked() {
  const encoded = encodedIn(location.href);
  if (encoded === null) return null;
  history.replaceState(null, "", location.pathname);
  return decoded(encoded);
}

const { link } = $("link-dialog").querySelector("form").elements;
link.onfocus = () => link.select();
setUpDialog("link-dialog", {
  prepare: () => (link.value = linkTo(game.record)),
  submit: () => navigator.clipboard.writeText(link.value).then(() => remark("The link is copied.")),
});
