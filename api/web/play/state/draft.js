// What the player has chosen and not yet sent: the dice held, and any real dice typed.

import { count } from "../../lib/format.js";
import { recentValues } from "../../lib/storage.js";
import { pageError } from "../../ui/feedback.js";

// They are kept for each throw, so that they come back after a closed tab or an undo.
const savedHolds = recentValues("holds");

export const facesIn = (text) => text.match(/[^\s,;]/gu) ?? [];

/** Dispatches "change". A draft belongs to one throw, and is reset by the next. */
export class Draft extends EventTarget {
  #diceCount;
  #preview;
  #showing;

  /** `preview(dice)` resolves to the `options` of the typed dice. */
  constructor(game, diceCount, preview) {
    super();
    this.#diceCount = diceCount;
    this.#preview = preview;
    this.follow(game);
  }

  follow({ id, round, turn }) {
    // Other changes, such as a player leaving, must not reset the draft.
    const thisThrow = [id, round, turn?.seat, turn?.rolls_left, turn?.dice].join();
    if (thisThrow === this.throw) return;
    this.throw = thisThrow;
    this.#showing = turn?.dice;
    const kept = turn?.thrown?.map((wasThrown) => !wasThrown);
    this.held = savedHolds.get(thisThrow) ?? kept ?? Array(this.#diceCount).fill(false);
    this.typed = "";
    this.options = null;
  }

  hold(held) {
    this.held = held;
    savedHolds.set(this.throw, held);
    this.#changed();
  }

  type(text) {
    this.typed = text;
    this.#changed();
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

  /** The dice now on the table: those held, and those typed in the other places. */
  typedDice() {
    if (!this.held.includes(true)) return this.typed;
    const faces = this.#thrownFaces();
    if (faces) return this.#showing.map((face, place) => (this.held[place] ? face : faces.shift()));
    const wanted = count(this.facesWanted, "face");
    throw pageError(`Enter the ${wanted} you threw, or all ${this.#diceCount} with the held ones.`);
  }

  /** The player may type the held dice too. Null if the faces fit neither way. */
  #thrownFaces() {
    const faces = facesIn(this.typed);
    if (faces.length === this.facesWanted) return faces;
    if (faces.length !== this.#diceCount) return null;
    for (const face of this.#showing.filter((_, place) => this.held[place])) {
      if (!faces.includes(`${face}`)) return null;
      faces.splice(faces.indexOf(`${face}`), 1);
    }
    return faces;
  }

  async #changed() {
    const state = () => [this.throw, this.held, this.typed].join();
    const asked = state();
    this.options = null;
    this.dispatchEvent(new Event("change"));
    if (!this.hasTyped || !this.#thrownFaces()) return;
    const options = await this.#preview(this.typedDice());
    if (asked !== state()) return;
    this.options = options;
    this.dispatchEvent(new Event("change"));
  }
}
