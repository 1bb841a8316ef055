// The editable card of the house rules: which boxes it has, in what order, and what they pay.

import { el, fill } from "../lib/dom.js";
import { field, selectField } from "../ui/parts.js";

const PAYS = { fixed: "Fixed points", all_dice: "Sum of all dice", matched_dice: "Matched dice" };
const RUNS = { any: "Any run", exact: "1 to 5 or 2 to 6 only", ace_high: "Any, or ace high" };

export function boxList(list, { "spare-box": spareSelect, "add-box": addButton }, allBoxes) {
  let rows = [];
  let known;
  let unchanged;
  const get = () => rows.map((row) => row.get());

  function newRow(box) {
    const usual = known.find(({ category }) => category === box.category);
    const button = (sign, name, onclick) =>
      el("button.quiet", { "aria-label": name, onclick }, sign);
    const row = boxRow(usual, { ...usual, ...box }, [
      button("↑", `Move ${usual.label} up`, ({ target }) => move(row, -1, target)),
      button("↓", `Move ${usual.label} down`, ({ target }) => move(row, 1, target)),
      button("✕", `Remove ${usual.label}`, () => remove(row)),
    ]);
    return row;
  }

  function move(row, step, button) {
    const place = Math.max(rows.indexOf(row) + step, 0);
    rows = rows.filter((other) => other !== row);
    rows.splice(place, 0, row);
    draw();
    button.focus();
  }

  function remove(row) {
    rows = rows.filter((other) => other !== row);
    draw();
    addButton.focus({ preventScroll: true });
  }

  function draw() {
    const isSpare = ({ category }) => !rows.some((row) => row.category === category);
    const spare = allBoxes.filter(isSpare);
    const option = ({ category: value, label }) => el("option", { value }, label);
    fill(spareSelect, spare.map(option));
    addButton.disabled = spare.length === 0;
    fill(
      list,
      rows.map((row) => row.element),
    );
    // The form hears of this as it does of any other field.
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  addButton.addEventListener("click", () => {
    rows.push(newRow({ category: spareSelect.value }));
    draw();
  });

  return {
    get,
    isChanged: () => JSON.stringify(get()) !== unchanged,
    /** `own` are the rule set's boxes, and `changed` what `get` gave earlier. */
    show(own, changed) {
      known = [...own, ...allBoxes];
      rows = own.map(newRow);
      unchanged = JSON.stringify(get());
      if (changed) rows = changed.map(newRow);
      draw();
    },
  };
}

/** A switch that a box does not have is null in the server's description of it. */
function boxRow(usual, box, buttons) {
  const { category } = usual;
  const named = (key, caption) => ({
    "data-field": key,
    "aria-label": `${caption} ${usual.label}`,
  });
  const numeric = (key, caption, value) => ({
    ...named(key, caption),
    inputmode: "numeric",
    value,
  });
  const label = el("input", { ...named("label", "Name of"), value: box.label, dir: "auto" });
  const isSum = box.pays in PAYS;
  const pays = usual.pays !== null && {
    kind: selectField("Pays", named("pays", "Pays for"), Object.entries(PAYS), isSum && box.pays),
    points: field("Points", numeric("pays", "Points for", !isSum && box.pays)),
    bonus: field(
      "First-roll bonus",
      numeric("first_roll_bonus", "First-roll bonus for", box.first_roll_bonus || ""),
    ),
  };
  const run =
    usual.run && selectField("Run", named("run", "Run for"), Object.entries(RUNS), box.run);
  // The server describes a four of a kind's switch only while it is off.
  const hasFiveAlike = typeof usual.five_alike === "boolean" || category === "four_of_a_kind";
  const counts = { ...named("five_alike", "Five alike count as"), checked: box.five_alike ?? true };
  const fiveAlike =
    hasFiveAlike &&
    el("label.check", el("input", { type: "checkbox", ...counts }), "Five alike count");
  const switches = pays && el("div.numbers", Object.values(pays), run, fiveAlike);
  const element = el("li", el("div.field-row", label, buttons), switches);

  function showPoints() {
    if (pays) pays.points.hidden = pays.kind.control.value !== "fixed";
  }
  element.addEventListener("change", showPoints);
  showPoints();

  const valueIn = ({ control }) => control.value.trim() || null;
  const get = () => ({
    category,
    label: label.value.trim() || usual.label,
    ...(pays && {
      pays: valueIn(pays.points.hidden ? pays.kind : pays.points),
      first_roll_bonus: valueIn(pays.bonus) ?? 0,
    }),
    ...(run && { run: valueIn(run) }),
    ...(fiveAlike && { five_alike: fiveAlike.control.checked }),
  });
  return { category, element, get };
}
