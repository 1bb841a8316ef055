// The New game dialog. It offers only compatible options; the server validates the values.

import { api } from "../lib/api.js";
import { fill } from "../lib/dom.js";
import { goToGame } from "../lib/links.js";
import { credentialFrom, holdCredential } from "../memory/credentials.js";
import { onSubmit } from "../ui/feedback.js";
import { loadRulesets } from "./catalog.js";
import { playerList } from "./player-list.js";
import { rulesChoice } from "./rules-choice.js";

const dialog = document.querySelector("#new-game");
const form = dialog.querySelector("form");
const fields = form.elements;
const players = playerList(form.querySelector("#players"), fields["add-player"]);
let rules;
let creating;

/** A preset has the shape of a request to create a game. Without one, the last choices stay. */
export async function openNewGame(preset) {
  if (!rules) {
    const rulesets = await loadRulesets();
    rules ??= rulesChoice(form, rulesets);
    players.set([{}]);
  }
  if (preset) {
    form.reset();
    rules.reset();
    fields.online.value = preset.online ? "yes" : "no";
    fields.dice_source.value = preset.dice_source ?? "server";
    players.set(preset.players ?? [{}]);
  }
  fill(form.querySelector(".error"));
  showWhatApplies();
  dialog.showModal();
}

function showWhatApplies() {
  const { jokers, has_coach, yahtzee_bonus, isBasic } = rules.chosen();
  const online = fields.online.value === "yes";
  const serverDice = fields.dice_source.value === "server";
  const applies = {
    house_rules: has_coach,
    yahtzee_bonus: yahtzee_bonus !== null,
    joker: jokers.length > 0,
    hints: has_coach,
    turn_seconds: online,
    competitive: online && serverDice,
    seed: !online && serverDice,
  };
  for (const [name, shown] of Object.entries(applies)) {
    fields[name].disabled = !shown;
    fields[name].closest("label, fieldset").hidden = !shown;
  }
  players.allowBots(has_coach && serverDice);
  form.querySelector("#online-note").hidden = !online;
  if (!isBasic) form.querySelector("#more-rules").open = true;
}

function settings() {
  // FormData leaves out disabled fields, and the API reads null as "left out".
  const data = new FormData(form);
  return {
    ...rules.settings(),
    dice_source: data.get("dice_source"),
    online: data.get("online"),
    hints: data.has("hints"),
    competitive: data.has("competitive"),
    seed: data.get("seed") || null,
    turn_seconds: data.get("turn_seconds"),
    players: players.get(),
  };
}

form.addEventListener("change", ({ target }) => {
  if (target === fields.competitive) fields.hints.checked = !target.checked;
  showWhatApplies();
});
fields.cancel.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => creating?.abort());
onSubmit(form, async () => {
  creating = new AbortController();
  const client = await api.create(settings(), { signal: creating.signal });
  client.close();
  const { game } = client;
  if (game.online) holdCredential(credentialFrom(client));
  dialog.close();
  goToGame(game.id);
});
