// The bar over the table that tells what became of the reviewer's last request, and offers to undo it.

import { changeWatcher, el, fill } from "./dom.js";
import { iconButton } from "./widgets.js";

const NOTICE_MILLISECONDS = 10_000;

export function noticePart(replay, host) {
  const element = el("div.notices", { role: "status" });
  const changed = changeWatcher();
  const close = () => replay.set({ notice: null });
  let timer;

  function drawNotice({ message, problem, undo }) {
    const takeBack = () => (close(), host.store(undo));
    return el(
      "div.notice",
      { flags: { problem } },
      el("span", {}, problem ?? message),
      undo && el("button.button", { onclick: takeBack }, "Undo"),
      iconButton("close", "Dismiss", close),
    );
  }

  function render() {
    const [{ notice }, { delay }] = [replay.state, replay.data];
    if (!changed(notice, delay)) return;
    fill(element, delay && el("div.notice.problem.warning", {}, el("span", {}, delay)), notice && drawNotice(notice));
    clearTimeout(timer);
    if (notice && !notice.problem) timer = setTimeout(() => element.isConnected && close(), NOTICE_MILLISECONDS);
  }

  return { element, render };
}
