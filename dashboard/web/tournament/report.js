// Shows a part of the report, which the server has rendered and escaped.
// Its links open without a reload, and each adds one entry to the browser's history, so that Back returns here.

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".report") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "prizelog report";
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.href === location.href) return;
    history.pushState(null, "", link.href);
    dispatchEvent(new PopStateEvent("popstate")); // on which Streamlit runs the page that the address names
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  };
}
