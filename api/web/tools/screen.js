// The Tools tab. Its forms are in index.html.

import { setUpGenerator, setUpSorter } from "./digits.js";
import { setUpClassifier } from "./rolls.js";
import { setUpSimulation } from "./simulation.js";

const TOOLS = {
  simulate: setUpSimulation,
  classify: setUpClassifier,
  sort: setUpSorter,
  generate: setUpGenerator,
};
let ready = false;

/** The first time, each tool runs its example: a result explains a tool better than words. */
export function showTools() {
  if (ready) return;
  ready = true;
  for (const [id, setUp] of Object.entries(TOOLS)) {
    const form = document.getElementById(id);
    setUp(form);
    form.querySelector("[type=submit]").click();
  }
}
