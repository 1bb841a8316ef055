// The boxes and rule sets as the server describes them, so that the page needs no copy.

import { listCategories, listRulesets } from "./routes.js";

const categories = new Map();
const rulesets = new Map();

/** Must have finished before the other functions are called. */
export async function loadCatalog() {
  if (rulesets.size) return;
  const [boxes, rules] = await Promise.all([listCategories(), listRulesets()]);
  for (const info of boxes.categories) categories.set(info.category, info);
  for (const info of rules.rulesets) rulesets.set(info.ruleset, info);
}

export const categoryInfo = (category) => categories.get(category);
export const labelOf = (category) => categories.get(category).label;
export const rulesetInfo = (ruleset) => rulesets.get(ruleset);
export const allRulesets = () => [...rulesets.values()];
