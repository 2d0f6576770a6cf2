// The reviewer's settings, which the browser keeps.

const SETTINGS_KEY = "prizelog.viewer";

export function loadSettings(onChange) {
  const settings = { images: false, speed: "normal", theme: "light dark" };
  // A browser may refuse storage, as some do for files. The settings then last until the page closes.
  const quietly = (use) => {
    try {
      use();
    } catch {}
  };
  quietly(() => Object.assign(settings, JSON.parse(localStorage.getItem(SETTINGS_KEY))));
  settings.change = (name, value) => {
    settings[name] = value;
    quietly(() => localStorage.setItem(SETTINGS_KEY, JSON.stringify(settings)));
    onChange();
  };
  return settings;
}
