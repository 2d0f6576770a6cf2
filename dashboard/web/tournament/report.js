// Shows a part of the report, which the server has rendered and escaped. Its links open without a reload.

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".report") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "prizelog report";
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("clicked", link.getAttribute("href"));
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  };
}
