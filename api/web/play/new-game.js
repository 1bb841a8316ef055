// The New game dialog. It hides what a rule set lacks, and leaves the rest to the server to judge.

import { allRulesets, loadCatalog, rulesetInfo } from "../api/catalog.js";
import { createGame } from "../api/routes.js";
import { el, fill } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { goToGame } from "../lib/links.js";
import { onSubmit } from "../ui/feedback.js";
import { holdPass, passFrom } from "./passes.js";
import { playerList } from "./player-list.js";

const dialog = document.querySelector("#new-game");
const form = dialog.querySelector("form");
const fields = form.elements;
const players = playerList(form.querySelector("#players"), fields["add-player"]);

/** A preset has the shape of a request to create a game. Without one, the last choices stay. */
export async function openNewGame(preset) {
  await loadCatalog();
  if (!fields.ruleset) {
    fill(form.querySelector("#rulesets"), allRulesets().map(rulesetChoice));
    players.set([{}]);
  }
  if (preset) {
    form.reset();
    fields.online.value = preset.online ? "yes" : "no";
    fields.dice_source.value = preset.dice_source ?? "server";
    players.set(preset.players ?? [{}]);
  }
  fill(form.querySelector(".refusal"));
  showJokers();
  showWhatApplies();
  dialog.showModal();
}

function rulesetChoice({ ruleset, label, description }, index) {
  const radio = el("input", { type: "radio", name: "ruleset", value: ruleset, checked: !index });
  return el("label.choice", radio, el("span", el("b", label), el("small", description)));
}

function showJokers() {
  const { jokers } = rulesetInfo(fields.ruleset.value);
  const option = (value) =>
    el("option", { value, selected: value === fields.joker.value }, capitalised(value));
  fill(fields.joker, jokers.map(option));
}

function showWhatApplies() {
  const rules = rulesetInfo(fields.ruleset.value);
  const online = fields.online.value === "yes";
  const applies = {
    joker: rules.jokers.length > 0,
    hints: rules.has_coach,
    turn_seconds: online,
    seed: !online && fields.dice_source.value === "server",
  };
  for (const [name, shown] of Object.entries(applies)) {
    fields[name].disabled = !shown;
    fields[name].closest("label").hidden = !shown;
  }
  form.querySelector("#online-note").hidden = !online;
}

function settings() {
  // FormData leaves out disabled fields, and the API reads null as "left out".
  const data = new FormData(form);
  return {
    ruleset: data.get("ruleset"),
    joker: data.get("joker"),
    dice_source: data.get("dice_source"),
    online: data.get("online"),
    hints: data.has("hints"),
    seed: data.get("seed") || null,
    turn_seconds: Number(data.get("turn_seconds")) || null,
    players: players.get(),
  };
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "ruleset") showJokers();
  showWhatApplies();
});
fields.cancel.addEventListener("click", () => dialog.close());
onSubmit(form, async () => {
  const game = await createGame(settings());
  if (game.online) holdPass(passFrom(game));
  dialog.close();
  goToGame(game.id);
});
