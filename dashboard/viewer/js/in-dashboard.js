// The viewer as a Streamlit component. Streamlit calls this again whenever the data change, as after a new note.

import { el } from "./dom.js";
import { Outbox, withUnsaved } from "./outbox.js";
import { mountViewer } from "./viewer.js";

const mounted = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  let shown = mounted.get(parentElement);
  if (shown?.id !== data.id) {
    shown?.unmount();
    mounted.set(parentElement, (shown = mountWithOutbox(parentElement, data)));
  }
  shown.update(data, setTriggerValue);
  return () => {
    shown.unmount();
    mounted.delete(parentElement);
  };
}

function mountWithOutbox(parent, data) {
  let trigger = null;
  const outbox = new Outbox(data.id, {
    post: (requests) => trigger("requests", requests),
    isBusy: () => !!document.querySelector("[data-test-connection-state=CONNECTED][data-test-script-state=running]"),
    onChange: draw,
  });
  const store = data.readOnly ? null : (request) => outbox.add(request, true);
  const viewer = mountViewer(parent, data, { send: (request) => outbox.add(request, false), store, ask: askToPlay });

  function draw() {
    const delay = outbox.delay && `Not done yet. ${outbox.delay} This page keeps trying.`;
    viewer.update({ ...data, notes: withUnsaved(data.notes, outbox.waiting), delay });
  }

  function update(newer, setTriggerValue) {
    const isFirst = !trigger;
    [data, trigger] = [newer, setTriggerValue];
    if (isFirst) return store && outbox.resume();
    const answered = outbox.receive(data.answers);
    draw();
    for (const answer of answered) {
      if (answer.file) saveFile(answer.file);
      viewer.hear(answer);
    }
  }

  function unmount() {
    outbox.stop();
    viewer.unmount();
  }

  return { id: data.id, update, unmount };
}

/** A move changes nothing that is stored, so it needs no outbox, and spares the page a run. */
async function askToPlay(request) {
  const headers = { "Content-Type": "application/json" };
  try {
    return await (await fetch("/play", { method: "POST", headers, body: JSON.stringify(request) })).json();
  } catch {
    return { problem: "The dashboard does not answer. Your line is safe in this browser, so try again." };
  }
}

function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
