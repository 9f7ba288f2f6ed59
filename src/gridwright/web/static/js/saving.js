// Saved games of every version. To change their shape, raise VERSION and convert the older ones here.
// A new layer of the position needs neither: it starts blank.

import { completed, patchFrom } from "./position.js";

// The game in today's shape. Version 1 had whole positions in its history, where there are now patches.
export function upgraded({ version, first, record, past, future }, view) {
  const whole = completed(record, view);
  if (Number(version ?? 1) > 1) return { first, record: whole, past, future };
  const asPatches = (history) => {
    const positions = [...history.map((position) => completed({ givens: record.givens, ...position }, view)), whole];
    return history.map((_, index) => patchFrom(positions[index + 1], positions[index]));
  };
  return { first, record: whole, past: asPatches(past), future: asPatches(future) };
}
