// The rule sets that a new game may have, as the server describes them.

import { api } from "../lib/api.js";

/** Each rule set's description, with `isBasic` for those listed without `?all=true`. */
export async function loadRulesets() {
  const [basic, all] = await Promise.all([api.listRulesets(), api.listRulesets({ all: true })]);
  const basicNames = basic.rulesets.map(({ ruleset }) => ruleset);
  return all.rulesets.map((rules) => ({ ...rules, isBasic: basicNames.includes(rules.ruleset) }));
}
