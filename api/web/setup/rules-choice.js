// The rules of a new game: a rule set, and any house rules.

import { el, fill } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";

const NUMBERS = ["rolls_per_turn", "upper_bonus", "upper_bonus_threshold", "yahtzee_bonus"];

export function rulesChoice(form, rulesets) {
  const fields = form.elements;
  const boxList = form.querySelector("#boxes");
  const chosen = () => rulesets.find(({ ruleset }) => ruleset === fields.ruleset.value);
  const choices = (isBasic) => rulesets.filter((rules) => rules.isBasic === isBasic).map(choice);
  let boxRows;

  function choice(rules) {
    const { ruleset: value, label, description } = rules;
    const radio = el("input", {
      type: "radio",
      name: "ruleset",
      value,
      checked: rules === rulesets[0],
    });
    return el("label.choice", radio, el("span", el("b", label), el("small", description)));
  }

  /** Choosing a rule set clears the house rules, and shows its own values as placeholders. */
  function reset() {
    const rules = chosen();
    const option = (value) => el("option", { value }, capitalised(value));
    fill(fields.joker, [...rules.jokers, "none"].map(option));
    for (const name of NUMBERS) {
      Object.assign(fields[name], { value: "", placeholder: rules[name] ?? "None" });
    }
    boxRows = rules.boxes.map(boxRow);
    fill(
      boxList,
      boxRows.map((row) => row.element),
    );
  }

  function settings() {
    const boxes = boxRows.some((row) => row.isChanged())
      ? boxRows.flatMap((row) => row.get())
      : null;
    const numbers = NUMBERS.map((name) => [name, fields[name].value || null]);
    return {
      ruleset: chosen().ruleset,
      // Leave the default to the server, which drops the joker if the card lacks its boxes.
      joker: fields.joker.selectedIndex > 0 ? fields.joker.value : null,
      house_rules: chosen().has_coach ? { ...Object.fromEntries(numbers), boxes } : null,
    };
  }

  fill(form.querySelector("#rulesets"), choices(true));
  fill(form.querySelector("#more-rulesets"), choices(false));
  form.addEventListener("change", ({ target }) => target.name === "ruleset" && reset());
  reset();
  return { chosen, reset, settings };
}

function boxRow({ category, label, pays }) {
  const kept = el("input", { type: "checkbox", checked: true, "aria-label": `Play ${label}` });
  const name = el("input", { placeholder: label, dir: "auto", "aria-label": `Name of ${label}` });
  const points = el("input", {
    type: "number",
    placeholder: Number.isInteger(pays) ? pays : "Dice",
    "aria-label": `Points for ${label}`,
  });
  const box = () => ({ category, label: name.value.trim() || null, pays: points.value || null });
  return {
    element: el("li", kept, name, pays !== null && points),
    isChanged: () => !kept.checked || name.value !== "" || points.value !== "",
    get: () => (kept.checked ? [box()] : []),
  };
}
