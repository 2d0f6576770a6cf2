// The page's address, which holds the step, the source's line, the view, the panel, which way up the table is,
// and the open variation.

const ADDRESS_DELAY_MILLISECONDS = 150; // browsers refuse a change of address on every key repeat

export function stateInAddress(replay, tabs) {
  const query = new URLSearchParams(location.search);
  const number = (name) => (/^\d+$/.test(query.get(name)) ? Number(query.get(name)) : null);
  const view = replay.views.includes(number("view")) ? number("view") : replay.views[0];
  // With no step asked for, skip the set-up: there is nothing to review on an empty table.
  const opening = Math.max(
    replay.steps.findIndex(({ kind }) => kind === "turn_started"),
    0,
  );
  const asksForPlace = number("step") !== null || number("line") !== null;
  return {
    index: asksForPlace ? replay.locate(number("step") ?? 0, number("line")) : opening,
    view,
    hideAhead: query.has("ahead") ? query.get("ahead") === "hidden" : view !== null,
    tab: tabs.includes(query.get("tab")) ? query.get("tab") : "log",
    flipped: query.has("flipped"),
  };
}

/** The id of the variation that the address names, and the index in it, if any. */
export function variationInAddress() {
  const query = new URLSearchParams(location.search);
  return { id: query.get("variation"), index: /^\d+$/.test(query.get("at")) ? Number(query.get("at")) : null };
}

export function addressOf(replay) {
  const address = new URL(location.href);
  const { step, line } = replay.now;
  const { view, hideAhead, tab, flipped, variation } = replay.state;
  const unusual = {
    ahead: hideAhead === (view !== null) ? null : hideAhead ? "hidden" : "shown",
    tab: tab === "log" ? null : tab,
    flipped: flipped ? 1 : null,
    variation: variation?.line.id,
    // The address lags a little, so the end of a line that is being played is not pinned to an index.
    at: variation?.line.stops && variation.state.index === variation.end ? null : variation?.state.index,
  };
  for (const [name, value] of Object.entries({ step, line, view, ...unusual })) {
    if (value == null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address;
}

/** Keep the step in the address, without adding to the browser's history. */
export function followInAddress(replay, signal) {
  const page = location.pathname;
  let timer;
  const write = () =>
    !signal.aborted && location.pathname === page && history.replaceState(history.state, "", addressOf(replay));
  replay.onChange(() => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_DELAY_MILLISECONDS);
  });
}
