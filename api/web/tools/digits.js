// Sorting typed digits, and generating random ones that are sorted as they come.

import { generateDigits, sortDigits } from "../api/routes.js";
import { el, fill } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { announce, onSubmit } from "../ui/feedback.js";
import { scrollingList } from "../ui/parts.js";

export function setUpSorter(form) {
  onSubmit(form, async ({ digits }) => {
    const sorted = await sortDigits(digits.value);
    fill(
      form.querySelector(".outcome"),
      sorted.count > 0 && el("p.digits.scrolling", { tabindex: 0 }, sorted.sorted_text),
      el("p.muted.small", count(sorted.count, "digit")),
    );
    announce(`Sorted ${count(sorted.count, "digit")}.`);
  });
}

export function setUpGenerator(form) {
  onSubmit(form, async (fields) => {
    const { steps } = await generateDigits(fields.count.valueAsNumber);
    const rows = steps.map(({ digit, sorted_text }) =>
      el("li", el("span.rank", digit), el("code.grow", sorted_text)),
    );
    fill(
      form.querySelector(".outcome"),
      rows.length > 0 ? scrollingList("Steps", rows) : el("p.muted.small", "No digits"),
    );
    announce(`Generated ${count(steps.length, "digit")}.`);
  });
}
