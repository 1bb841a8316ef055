// An online game before it starts: who is here, how to bring others, and how to join.

import { el, fill } from "../lib/dom.js";
import { gameLink, inviteLink, showGameAddress } from "../lib/links.js";
import { copyField } from "../ui/copy-field.js";
import { actionButton, onSubmit, refusalLine } from "../ui/feedback.js";
import { panel, playerName, tag } from "../ui/parts.js";
import { headline } from "./wording.js";

export function lobby(session) {
  const { id } = session.game;
  const prompt = el("p.prompt");
  const roster = el("ul.rows", { "aria-label": "Players" });
  // These are made once, so that another player's arrival does not wipe a half-typed name.
  const join = joinForm(session);
  const start = actionButton("button.primary", {}, "Start game", () => session.command("start"));
  const links = el("div.stack");
  const sharing = panel("Bring your friends", links);
  const title = el("h2", { tabindex: -1, "data-home": true }, headline(session));

  function update() {
    const present = session.game.players.filter((player) => !player.has_left);
    const rows = present.map((player) => rosterRow(player, session));
    fill(prompt, promptFor(session));
    fill(roster, rows);
    join.hidden = !session.can("join");
    start.hidden = !session.can("start");
    sharing.hidden = session.seats.length === 0;
    if (!sharing.hidden && !links.hasChildNodes()) {
      fill(
        links,
        el("p.muted", "The invite link offers a seat. The watch link only shows the game."),
        copyField("Invite link", inviteLink(id, session.invite)),
        copyField("Watch link", gameLink(id)),
      );
    }
  }

  const felt = el("section.felt", { "aria-label": "Lobby" }, title, prompt, roster, join, start);
  return { element: [felt, sharing], update };
}

function promptFor(session) {
  if (session.can("start")) return "Start when everyone is here.";
  if (session.can("join")) return "You are invited. Choose a name to take a seat.";
  if (session.seats.length > 0) return "You have a seat. The host will start the game.";
  return session.invite ? "Every seat is taken, but you can watch." : "You are watching.";
}

function rosterRow(player, session) {
  const mine = session.seats.includes(player.seat);
  const remove = () => session.remove(player.seat);
  const attributes = { "aria-label": `Remove ${player.name}`, "data-key": `seat-${player.seat}` };
  return el(
    "li",
    el("span.grow", playerName(player)),
    mine && tag("You"),
    player.seat === session.game.host && tag("Host"),
    player.bot && tag("Bot"),
    session.isHost && !mine && actionButton("button.compact", attributes, "Remove", remove),
  );
}

function joinForm(session) {
  const name = el("input", { required: true, autocomplete: "nickname" });
  const form = el(
    "form",
    el(
      "div.field-row",
      el("label.field", "Your name", name),
      el("button.primary", { type: "submit" }, "Join"),
    ),
    refusalLine(),
  );
  return onSubmit(form, async () => {
    await session.join(name.value);
    showGameAddress(session.game.id);
  });
}
