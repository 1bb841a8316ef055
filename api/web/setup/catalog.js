// The rule sets and boxes that a new game may have, as the server describes them.

import { api } from "../lib/api.js";

/** `boxes` has each category once, as the first rule set that uses it has it. */
export async function loadCatalog() {
  const all = { all: true };
  const [{ rulesets }, { categories }] = await Promise.all([
    api.listRulesets(all),
    api.listCategories(all),
  ]);
  const used = rulesets.flatMap((rules) => rules.boxes);
  return {
    // The full games come before the small ones.
    rulesets: rulesets.sort((one, other) => other.has_coach - one.has_coach),
    boxes: categories.map((box) => used.find(({ category }) => category === box.category) ?? box),
  };
}
