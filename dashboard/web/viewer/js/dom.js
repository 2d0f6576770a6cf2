// Building elements. Text only ever becomes a text node, so nothing in a name or a note can be markup.

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "rect", "line", "text", "title"]);

/** `el("button.tab", {title: "Log", onclick}, "Log")`. Attributes and children that are null or false are left out. */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "flags") element.classList.add(...Object.keys(value).filter((flag) => value[flag]));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const percent = (share) => `${Math.round(share * 1000) / 10}%`;
export const sum = (counts) => Object.values(counts ?? {}).reduce((total, count) => total + count, 0);
