// Classifying a roll: its type, and what each box would pay.

import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { diceRow } from "../ui/die.js";
import { announce, onSubmit } from "../ui/feedback.js";

export function setUpClassifier(form) {
  onSubmit(form, async ({ dice }, button) => {
    const roll = await (button.name === "random"
      ? api.createRoll()
      : api.classifyRoll({ dice: dice.value }));
    if (button.name === "random") dice.value = roll.dice.join(" ");
    fill(form.querySelector(".outcome"), report(roll));
    announce(`${roll.label} for ${count(roll.points, "point")}.`);
  });
}

function report({ sorted, label, points, categories }) {
  const boxes = categories.map((box) =>
    el(box.points ? "li" : "li.muted", el("span.grow", box.label), el("b", box.points)),
  );
  const verdict = el("p", el("b", label), ` for ${count(points, "point")}`);
  return [
    el("div.felt.classified", diceRow(sorted), verdict),
    el("ul.rows.two-columns", { "aria-label": "Points by box" }, boxes),
  ];
}
