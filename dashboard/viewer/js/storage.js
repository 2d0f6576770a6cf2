// What the browser keeps. It may refuse, as some do for files, and a value then lasts until the page closes.

/** `area` is "localStorage", or "sessionStorage" for what belongs to one tab. */
export function keptValue(area, name, fallback) {
  const key = `prizelog.${name}`;
  let unkept = null;
  return {
    read() {
      try {
        return unkept ?? JSON.parse(window[area].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    write(value) {
      try {
        if (JSON.stringify(value) === JSON.stringify(fallback)) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unkept = null;
      } catch {
        unkept = value;
      }
    },
  };
}

// A page shared over plain HTTP has no `crypto.randomUUID`.
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
