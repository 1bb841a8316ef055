// What the player has chosen and not yet sent: the dice held, and any real dice typed.

import { YahtzeeError } from "../../client/index.js";
import { tabStorage } from "../../lib/storage.js";

const NONE_HELD = [false, false, false, false, false];

export const facesIn = (text) => text.match(/[^\s,;]/gu) ?? [];

/** Dispatches "change". A draft belongs to one throw, and is reset by the next. */
export class Draft extends EventTarget {
  #storageKey;
  #showing;

  constructor(game) {
    super();
    this.#storageKey = `holds:${game.id}`;
    this.follow(game);
    const saved = tabStorage.get(this.#storageKey);
    if (saved?.throw === this.throw) this.held = saved.held;
  }

  follow({ round, turn }) {
    // Other changes, such as a player leaving, must not reset the draft.
    const thisThrow = [round, turn?.seat, turn?.rolls_left, turn?.dice].join();
    if (thisThrow === this.throw) return;
    this.throw = thisThrow;
    this.#showing = turn?.dice;
    this.held = turn?.thrown?.map((wasThrown) => !wasThrown) ?? NONE_HELD;
    this.typed = "";
  }

  hold(held) {
    this.held = held;
    tabStorage.set(this.#storageKey, { throw: this.throw, held });
    this.dispatchEvent(new Event("change"));
  }

  type(text) {
    this.typed = text;
    this.dispatchEvent(new Event("change"));
  }

  get toThrow() {
    return this.held.map((isHeld) => !isHeld);
  }

  get facesWanted() {
    return this.toThrow.filter(Boolean).length;
  }

  get hasTyped() {
    return facesIn(this.typed).length > 0;
  }

  /** The five dice now on the table: those held, and those typed in the other places. */
  typedDice() {
    if (!this.held.includes(true)) return this.typed;
    const faces = facesIn(this.typed);
    if (faces.length !== this.facesWanted) {
      const detail = "Enter one face for each die that is not held.";
      throw new YahtzeeError({ code: "invalid_request", detail });
    }
    return this.#showing.map((face, place) => (this.held[place] ? face : faces.shift()));
  }
}
