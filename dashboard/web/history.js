// One step in the browser's history for each thing that the user does. Streamlit adds one for each change of the
// address, so opening a match would take two, and Back would land on a page that never showed.
(() => {
  const push = history.pushState.bind(history);
  let hasActed = false;
  for (const type of ["pointerdown", "click", "keydown", "input", "change", "drop"]) {
    addEventListener(type, () => (hasActed = true), { capture: true });
  }
  addEventListener("popstate", () => (hasActed = false));
  history.pushState = (...change) => {
    if (hasActed) push(...change);
    else history.replaceState(...change);
    hasActed = false;
  };
})();
