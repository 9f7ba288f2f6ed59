// Keeping a game: in the browser between visits, and in a link.
// Every later release must open both. To change their shape, raise VERSION and convert the older ones on reading.

const KEY = "gridwright-game";
const VERSION = 1; // also that of a game that states none

function requireKnown(version, what) {
  if (Number(version ?? 1) > VERSION) throw new Error(`${what} is from a later Gridwright. Upgrade to open it.`);
}

export function save(game) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...game }));
  } catch {
    // Storage is full or turned off. The game goes on without it.
  }
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function saved() {
  const game = stored();
  requireKnown(game?.version, "The saved game");
  return game?.record ? game : null;
}

export function linkTo(record) {
  const bytes = new TextEncoder().encode(JSON.stringify(record));
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const game = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#${new URLSearchParams({ version: VERSION, game })}`;
}

// The puzzle in the address, for the server to read. It is taken out, so that a reload keeps the moves made since.
export function takeLinked() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game")) return null;
  requireKnown(fields.get("version"), "The link");
  const text = fields.get("game").replace(/[- ]/g, "+").replaceAll("_", "/");
  history.replaceState(null, "", location.pathname);
  try {
    return new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  } catch {
    throw new Error("The link is damaged. Was all of it copied?");
  }
}
