// The rule sets that a new game may have, as the server describes them.

import { listAllRulesets, listRulesets } from "./routes.js";

/** Each rule set's description, with `isBasic` for those listed without `?all=true`. */
export async function loadRulesets() {
  const [basic, all] = await Promise.all([listRulesets(), listAllRulesets()]);
  const basicNames = basic.rulesets.map(({ ruleset }) => ruleset);
  return all.rulesets.map((rules) => ({ ...rules, isBasic: basicNames.includes(rules.ruleset) }));
}
