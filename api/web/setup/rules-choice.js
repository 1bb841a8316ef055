// The rules of a new game: a rule set, and any house rules. The browser remembers both.

import { el, fill } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { browserStorage } from "../lib/storage.js";
import { boxList } from "./box-list.js";
import { captionOf } from "./field-errors.js";

const NUMBERS = [
  "dice_count",
  "rolls_per_turn",
  "upper_bonus",
  "upper_bonus_threshold",
  "yahtzee_bonus",
];
const JOKERS = { forced: "Forced", free: "Free choice of box", none: "None" };

export function rulesChoice(form, { rulesets, boxes: allBoxes }) {
  const fields = form.elements;
  const boxes = boxList(form.querySelector("#box-rows"), fields, allBoxes);
  // Each rule set has house rules of its own, so looking at another one loses nothing.
  const changesTo = browserStorage.get("house-rules") ?? {};
  let chosen = rulesets.find(({ ruleset }) => ruleset === browserStorage.get("ruleset"));
  chosen ??= rulesets[0];

  function choice(rules) {
    const { ruleset: value, label, description } = rules;
    const radio = el("input", { type: "radio", name: "ruleset", value, checked: rules === chosen });
    radio.addEventListener("change", () => {
      changesTo[chosen.ruleset] = changes();
      chosen = rules;
      show(changesTo[value]);
    });
    return el("label.choice", radio, el("span", el("b", label), el("small", description)));
  }

  /** An empty field leaves the rule set's own value, which is its placeholder. */
  function show(changed = {}) {
    for (const name of NUMBERS) {
      Object.assign(fields[name], { value: changed[name] ?? "", placeholder: chosen[name] ?? 0 });
    }
    fields.columns.value = changed.columns?.join(" ") ?? "";
    fields.columns.placeholder = chosen.columns.join(" ");
    fields.saved_rolls.checked = changed.saved_rolls ?? chosen.saved_rolls;
    fields.order.checked = (changed.order ?? chosen.order) === "down";
    fill(fields.joker, jokerOptions(chosen.settings.joker));
    fields.joker.value = changed.joker ?? "";
    boxes.show(chosen.boxes, changed.boxes);
  }

  /** The fields that differ from the rule set, by their names in the API. */
  function changes() {
    const values = {
      ...Object.fromEntries(NUMBERS.map((name) => [name, fields[name].value.trim() || null])),
      columns: fields.columns.value.match(/[^\s,;x×]+/g),
      saved_rolls: fields.saved_rolls.checked,
      order: fields.order.checked ? "down" : "any",
      joker: fields.joker.value || null,
    };
    const differs = ([name, value]) => value !== null && `${value}` !== `${chosen[name]}`;
    const changed = Object.fromEntries(Object.entries(values).filter(differs));
    return boxes.isChanged() ? { ...changed, boxes: boxes.get() } : changed;
  }

  function settings() {
    const { joker, ...house_rules } = changes();
    return { ruleset: chosen.ruleset, ...(chosen.has_coach && { joker, house_rules }) };
  }

  /** Such as "Yatzy, with house rules for columns and boxes". */
  function summary() {
    const captions = Object.keys(changes()).map((name) => captionOf(fields[name]).toLowerCase());
    fields["clear-rules"].disabled = captions.length === 0;
    const changed = captions.length > 0 && [
      el("b", ", with house rules"),
      ` for ${listed(captions)}`,
    ];
    return [el("b", chosen.label), changed];
  }

  function remember() {
    browserStorage.set("ruleset", chosen.ruleset);
    browserStorage.set("house-rules", { ...changesTo, [chosen.ruleset]: changes() });
  }

  fill(form.querySelector("#rulesets"), rulesets.map(choice));
  fields["clear-rules"].addEventListener("click", () => {
    show();
    fields.dice_count.focus();
  });
  show(changesTo[chosen.ruleset]);
  return { chosen: () => chosen, settings, summary, remember };
}

// The server drops the usual joker from a card that cannot take one, and the first option says so.
function jokerOptions(usual) {
  const first = usual === "none" ? JOKERS.none : `${JOKERS[usual]}, if the card can take one`;
  const others = Object.entries(JOKERS).filter(([value]) => value !== usual);
  return [["", first], ...others].map(([value, words]) => el("option", { value }, words));
}
