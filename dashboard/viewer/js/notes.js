// The panel of notes and bookmarks. They can be written only where a host stores them.

import { el, redraw } from "./dom.js";
import { icon } from "./symbols.js";
import { iconButton, stepButton } from "./widgets.js";

export function toggleBookmark(replay, host) {
  const mark = replay.notes.get(replay.state.index)?.find(({ text }) => !text);
  host.store?.(
    mark ? { action: "delete_note", note: mark.id } : { action: "write_note", step: replay.now.step, text: "" },
  );
}

export function notesPanel(replay, host) {
  let editing = null;
  const label = "A note on this step";
  const text = el("textarea", { rows: 3, placeholder: label, "aria-label": label, onkeydown: saveOnControlEnter });
  const save = el("button.button.primary", { onclick: write }, "Save note");
  const bookmark = el("button.button", { onclick: () => toggleBookmark(replay, host) }, icon("bookmark"), "Bookmark");
  const list = el("div.scroller");

  function saveOnControlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) write();
  }

  function write() {
    if (!text.value.trim()) return text.focus();
    host.store({
      action: "write_note",
      step: editing?.step ?? replay.now.step,
      text: text.value.trim(),
      note: editing?.id,
    });
    [editing, text.value] = [null, ""];
    text.blur();
    render();
  }

  function edit(note) {
    [editing, text.value] = [note, note.text];
    replay.goToStep(note.step);
    text.focus();
  }

  function drawNote(note) {
    const step = replay.steps[replay.indexOf(note.step)];
    const words = [note.text && el("span.note-text", {}, note.text), el("span.quiet", {}, replay.sentence(step))];
    return el(
      "div.note",
      {},
      stepButton(replay, note.step, note.text ? "note" : "bookmark", null, words),
      host.store && [
        iconButton("edit", "Edit note", () => edit(note)),
        iconButton("trash", "Delete note", () => host.store({ action: "delete_note", note: note.id })),
      ],
    );
  }

  function render() {
    // A note that is being rewritten stays on its own step, so moving away starts a new one.
    if (editing && replay.indexOf(editing.step) !== replay.state.index) editing = null;
    save.textContent = editing ? "Save changes" : "Save note";
    const notes = replay.data.notes.filter(({ step }) => replay.knows(step));
    redraw(list, notes.length ? notes.map(drawNote) : el("p.quiet", {}, "No notes or bookmarks so far."));
  }

  const form = host.store
    ? el("div.note-form", {}, text, el("div.buttons", {}, save, bookmark))
    : el("p.note-form.quiet", {}, "This replay is read-only, so no note can be written here.");
  return { element: el("div.notes-panel", {}, form, list), render, focus: () => text.focus() };
}
