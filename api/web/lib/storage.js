// JSON values that outlast a reload. Where storage is blocked or full, they last until one.

function storage(area) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return unsaved.get(key) ?? JSON.parse(window[area].getItem(`yahtzee:${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[area].setItem(`yahtzee:${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const tabStorage = storage("sessionStorage");
export const browserStorage = storage("localStorage");
