// The reviewer's settings, which the browser keeps.

import { keptValue } from "./storage.js";

export function loadSettings(onChange) {
  const kept = keptValue("localStorage", "viewer", {});
  const settings = { images: false, speed: "normal", theme: "light dark", ...kept.read() };
  settings.change = (name, value) => {
    settings[name] = value;
    kept.write({ ...kept.read(), [name]: value });
    onChange();
  };
  return settings;
}
