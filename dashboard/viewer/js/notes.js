// The panel of notes, bookmarks and settlings. They can be written only where a host stores them.

import { el, redraw } from "./dom.js";
import { keptValue, newId } from "./storage.js";
import { icon } from "./symbols.js";
import { iconButton, stepButton, topic, turnName } from "./widgets.js";

export function writeNote(replay, host, step, text, note = newId()) {
  host.store?.({ action: "write_note", note, place: replay.placeOf(replay.indexOf(step)), text });
}

export function toggleBookmark(replay, host) {
  const mark = replay.notes.get(replay.state.index)?.find(({ text, variation }) => !text && !variation);
  if (mark) host.store?.({ action: "delete_note", note: mark.id });
  else writeNote(replay, host, replay.now.step, "");
}

export function notesPanel(replay, host) {
  // A new note that is being typed, and one that is being rewritten, which stays on its own step.
  const kept = keptValue("sessionStorage", `draft.${replay.data.id}`, { fresh: "", editing: null });
  let { fresh, editing } = kept.read();
  const label = "A note on this step";
  const text = el("textarea", { rows: 3, placeholder: label, "aria-label": label, onkeydown, oninput });
  const save = el("button.button.primary", { onclick: write });
  const cancel = el("button.button", { onclick: () => edit(null) }, "Cancel");
  const bookmark = el("button.button", { onclick: () => toggleBookmark(replay, host) }, icon("bookmark"), "Bookmark");
  const [hint, list] = [el("p.quiet.editing"), el("div.scroller")];
  text.value = editing?.text ?? fresh;

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) write();
  }

  function oninput() {
    if (editing) editing.text = text.value;
    else fresh = text.value;
    kept.write({ fresh, editing });
  }

  function write() {
    if (!text.value.trim()) return text.focus();
    writeNote(replay, host, editing?.step ?? replay.now.step, text.value.trim(), editing?.id);
    if (!editing) fresh = "";
    edit(null);
    text.blur();
  }

  function edit(note) {
    editing = note && { ...note };
    text.value = editing?.text ?? fresh;
    oninput();
    if (!note) return render();
    replay.goToStep(note.step);
    text.focus();
  }

  function remove(note) {
    if (editing?.id === note.id) edit(null);
    host.store({ action: "delete_note", note: note.id });
  }

  function drawNote(note) {
    const step = replay.steps[replay.indexOf(note.step)];
    const words = [
      note.text && el("span.note-text", {}, note.text),
      el("span.quiet", {}, replay.sentence(step)),
      note.unsaved && el("span.unsaved.warning", {}, "Not saved yet"),
    ];
    return el(
      "div.note",
      {},
      stepButton(replay, note.step, note.variation ? "variation" : note.text ? "note" : "bookmark", null, words),
      host.store && [
        iconButton("edit", "Edit note", () => edit(note)),
        iconButton("trash", "Delete note", () => remove(note)),
      ],
    );
  }

  function drawSettling({ step, seat, text, record }) {
    const takeBack = () => host.store({ action: "unsettle", record });
    return el(
      "div.settling",
      {},
      stepButton(replay, step, "target", seat, text),
      host.store && iconButton("restore", "Take this settling back", takeBack),
    );
  }

  function render() {
    save.textContent = editing ? "Save changes" : "Save note";
    [cancel.hidden, hint.hidden, bookmark.hidden] = [!editing, !editing, !!editing];
    if (editing) {
      const { turn, step } = replay.steps[replay.indexOf(editing.step)];
      hint.textContent = `Changing the note on ${turnName(turn).toLowerCase()}, step ${step}`;
    }
    const known = (items = []) => items.filter(({ step }) => replay.knows(step));
    const [notes, settled] = [known(replay.data.notes), known(replay.data.settled)];
    redraw(
      list,
      notes.length ? notes.map(drawNote) : el("p.quiet", {}, "No notes or bookmarks so far."),
      settled.length > 0 && topic("Settled", settled.map(drawSettling)),
    );
  }

  const form = host.store
    ? el("div.note-form", {}, hint, text, el("div.buttons", {}, save, cancel, bookmark))
    : el("p.note-form.quiet", {}, "This replay is read-only, so no note can be written here.");
  return { element: el("div.notes-panel", {}, form, list), render, focus: () => text.focus() };
}
