// Runs in every page of a browser test. It logs an error, which fails the test, when the page shows an exception
// or stays white, even if a later run draws over it.
(() => {
  const REST_MS = 250; // A click is sent, and one run follows another, well within this.
  const ANSWER_MS = 5000; // A busy server may take this long to start a run, and a few messages start none.
  const WHITE_MS = 2000; // A page is also white for a moment between two pages.
  const find = (testId) => document.querySelector(`[data-testid=${testId}]`);
  const reported = new Set();
  let busyAt = 0;
  let drawnAt = 0;
  let hasRun = false;
  let unansweredAt = -Infinity;

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    unansweredAt = performance.now();
    this.addEventListener("message", () => (look(), (unansweredAt = -Infinity)), { once: true });
    send.call(this, message);
  };

  function report(problem) {
    if (!reported.has(problem)) console.error(problem);
    reported.add(problem);
  }

  function isIdle() {
    const state = find("stApp")?.dataset;
    return state?.testConnectionState === "CONNECTED" && state.testScriptState === "notRunning";
  }

  const isEmpty = () => !find("stMain")?.querySelector("[data-testid=stElementContainer]");

  function look() {
    const now = performance.now();
    hasRun ||= find("stApp")?.dataset.testScriptState === "running";
    if (!isIdle() || now - unansweredAt < ANSWER_MS) busyAt = now;
    const gone = hasRun && !find("stApp");
    if (!gone && !(hasRun && isIdle() && isEmpty())) drawnAt = now;
    if (find("stException")) report(`an exception on ${location}: ${find("stException").textContent}`);
  }

  window.isWhite = () => (look(), performance.now() - drawnAt > WHITE_MS);
  window.isAtRest = (since) => {
    look();
    const loading = isEmpty() || find("stSkeleton");
    return !loading && performance.now() - Math.max(since, busyAt) > REST_MS;
  };

  const states = ["data-test-script-state", "data-test-connection-state"];
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributeFilter: states });
  setInterval(() => window.isWhite() && report(`a white page: ${location}`), 250);
})();
