// The links that bring others to an online game.

import { el, fill } from "../../lib/dom.js";
import { gameLink } from "../../lib/links.js";
import { copyField } from "../../ui/copy-field.js";
import { panel } from "../../ui/parts.js";

export function sharing(session, status) {
  const { id } = session.game;
  const links = el("div.stack");
  const element = panel("Bring your friends", links);

  function update() {
    const { game, seats, invite } = session;
    element.hidden = !game.online || game.status !== status || seats.length === 0;
    if (element.hidden || links.hasChildNodes()) return;
    const inviting = status === "waiting";
    const note = `${inviting ? "The invite link offers a seat. " : ""}The watch link only shows the game.`;
    fill(
      links,
      el("p.muted", note),
      inviting && copyField("Invite link", gameLink(id, invite)),
      copyField("Watch link", gameLink(id)),
    );
  }

  return { element, update };
}
