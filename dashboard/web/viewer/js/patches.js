// Boards from their JSON merge patches. A board shares all that did not change with the one before.

function patched(before, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const after = Object.assign(Object.create(null), before); // a card may be called __proto__
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete after[key];
    else after[key] = patched(after[key], value);
  }
  return after;
}

/** Every step's board as one seat saw it, or with everything known if `view` is null. */
export function boardsOf(patches, view) {
  let board = null;
  return patches.all.map((shared, index) => (board = patched(board, patches[view]?.[index] ?? shared)));
}
