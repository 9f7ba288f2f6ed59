// A record in an address. Every later release must open these: the record as JSON, in base64url.

import { VERSION, requireKnown } from "./storage.js";

const DAMAGED = "The link is damaged. Was all of it copied?";

// An address of a view that holds the record: "./" plays it, and "set.html" edits it.
export function linkTo(record, view = "./") {
  const bytes = new TextEncoder().encode(JSON.stringify(record));
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const game = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${new URL(view, location.href)}#${new URLSearchParams({ version: VERSION, game })}`;
}

export const openIn = (view, record) => location.assign(linkTo(record, view));

// The encoded record in one of our links, whichever server made it, or null for any other text.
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

// The record in this page's address. It is taken out, so that a reload keeps the changes made since.
export function takeLinked() {
  const encoded = encodedIn(location.href);
  if (encoded === null) return null;
  history.replaceState(null, "", location.pathname);
  return decoded(encoded);
}
