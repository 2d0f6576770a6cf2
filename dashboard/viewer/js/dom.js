// Building elements. Text only ever becomes a text node, so nothing in a name or a note can be markup.

const SVG_TAGS = new Set(["svg", "g", "path", "circle", "rect", "line", "text", "title"]);

/** `el("button.tab", {title: "Log", onclick}, "Log")`. Attributes and children that are null or false are left out. */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const name in attributes) {
    const value = attributes[name];
    if (value == null || value === false) continue;
    // A handler that returned false would cancel its event.
    if (name.startsWith("on")) element[name] = (event) => void value(event);
    else if (name === "flags") classes.push(...Object.keys(value).filter((flag) => value[flag]));
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  append(element, children);
  return element;
}

function append(element, child) {
  if (Array.isArray(child)) for (const each of child) append(element, each);
  else if (child != null && child !== false && child !== "") element.append(child);
}

export function fill(element, ...children) {
  element.replaceChildren();
  append(element, children);
  return element;
}

/** As `fill`, for children drawn afresh. It changes only what differs, which spares layout and keeps hover and focus. */
export function redraw(element, ...children) {
  reshapeChildren(element, el("div", {}, children));
}

function reshapeChildren(parent, model) {
  let old = parent.firstChild;
  for (let fresh = model.firstChild, following; fresh; fresh = following) {
    following = fresh.nextSibling;
    const next = old?.nextSibling;
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else reshape(old, fresh);
    old = next;
  }
  for (let next; old; old = next) {
    next = old.nextSibling;
    old.remove();
  }
}

function reshape(node, model) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const name of model.getAttributeNames()) {
    if (node.getAttribute(name) !== model.getAttribute(name)) node.setAttribute(name, model.getAttribute(name));
  }
  if (node.onclick || model.onclick) node.onclick = model.onclick;
  reshapeChildren(node, model);
}

/** A function that says whether its arguments differ from those of its last call, so that drawing can be skipped. */
export function changeWatcher() {
  let last = [];
  return (...needs) => {
    const changed = needs.some((need, at) => need !== last[at]);
    last = needs;
    return changed;
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const percent = (share) => `${Math.round(share * 1000) / 10}%`;
export const sum = (counts) => Object.values(counts ?? {}).reduce((total, count) => total + count, 0);
