// Mistakes that the types must catch. The compiler fails on any of these that it accepts.

import { Yahtzee, YahtzeeError } from "yahtzee-client";

const api = new Yahtzee({ baseUrl: "http://localhost:8000" });
const me = await api.create();

// @ts-expect-error Only an online game has an invite.
await api.join({ id: me.game.id, invite: me.invite, name: "Bo" });
// @ts-expect-error Bodies keep the API's field names.
await me.reroll({ keepFaces: [6] });
// @ts-expect-error A score needs its category.
await me.score({});
// @ts-expect-error A finished game has no turn.
await me.autoplay(me.game.turn.seat);
// @ts-expect-error There is no such status.
if (me.game.status === "running") me.close();
// @ts-expect-error Only some moves have dice.
me.subscribe(({ moves }) => moves.map((move) => move.dice));
// @ts-expect-error There is no such code.
await me.roll().catch((error) => error instanceof YahtzeeError && error.code === "no_roll");
