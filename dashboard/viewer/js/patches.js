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

/** The state after each patch. Where one is null, that of `shared` stands for it. */
export function statesOf(patches, shared = []) {
  let state = null;
  return patches.map((patch, index) => (state = patched(state, patch ?? shared[index])));
}
