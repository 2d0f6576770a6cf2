// The reviewer's requests that the server has not answered yet. A tab may outlive the server's memory of it, so they
// are sent again until it does. Each has an id that the store remembers, which makes that safe.

import { keptValue, newId } from "./storage.js";

const RESEND_MILLISECONDS = 2000;

export class Outbox {
  waiting = [];
  /** Why the oldest request is still waiting, once it has waited long enough to tell the reviewer. */
  delay = null;
  #timer;

  /** post: Sends requests. isBusy: Whether the server is at work, which sending again would interrupt. */
  constructor(match, { post, isBusy, onChange }) {
    Object.assign(this, { match, post, isBusy, onChange });
    this.kept = keptValue("localStorage", `unsaved.${match}`, []);
  }

  /** Take up what an earlier page left unsaved. */
  resume() {
    this.waiting = this.kept.read();
    if (this.waiting.length) this.#send();
  }

  /** `keep`: It changes the match, so it outlasts a reload too. */
  add(request, keep) {
    request = { ...request, id: newId(), match: this.match };
    this.waiting = [...this.waiting, request];
    if (keep) this.kept.write([...this.kept.read(), request]);
    this.#send();
  }

  /** Take the server's answers, and return the final ones. */
  receive(answers) {
    const answered = this.waiting.filter(({ id }) => answers[id] && !answers[id].later);
    const isOpen = ({ id }) => answered.every((request) => request.id !== id);
    this.waiting = this.waiting.filter(isOpen);
    if (answered.length) this.kept.write(this.kept.read().filter(isOpen));
    this.delay = answers[this.waiting[0]?.id]?.problem ?? (answered.length ? null : this.delay);
    if (!this.waiting.length) this.stop();
    return answered.map((request) => answers[request.id]);
  }

  stop() {
    clearInterval(this.#timer);
  }

  #send() {
    this.stop();
    this.post(this.waiting);
    this.onChange();
    this.#timer = setInterval(() => {
      if (this.isBusy()) return;
      this.post(this.waiting);
      if (this.delay) return;
      this.delay = "The dashboard does not answer.";
      this.onChange();
    }, RESEND_MILLISECONDS);
  }
}

/** A match's notes as they will be once the waiting requests are stored. */
export function withUnsaved(notes, waiting) {
  for (const { action, note: id, place, text } of waiting) {
    const former = notes.find((note) => note.id === id);
    if (action === "write_note" || action === "delete_note") notes = notes.filter((note) => note !== former);
    if (action === "write_note") notes = [...notes, { ...former, id, step: place.step, text, unsaved: true }];
  }
  return notes.toSorted((one, other) => one.step - other.step);
}
