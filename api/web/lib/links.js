// The page's addresses. All are fragments, which a browser never sends to a server or its logs.
// None holds a token, so whatever is in the address bar can be shared without giving away a seat.

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { tools: fields.has("tools"), gameId: fields.get("game"), invite: fields.get("invite") };
}

export const gameLink = (game) => linkTo({ game });
export const inviteLink = (game, invite) => linkTo({ game, invite });

export function goToGame(id) {
  location.assign(gameLink(id));
}

/** Changes the address without a navigation or an entry in the history. */
export function showGameAddress(id) {
  history.replaceState(null, "", gameLink(id));
}

function linkTo(fields) {
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}
