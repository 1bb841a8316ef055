"""What it means for today's response to match the release's: it has all of it, and maybe more."""

from datetime import datetime, timedelta
from hashlib import sha256

RANDOM = {"id", "next_game_id", "token", "invite", "seed", "commitment", "revealed_seed"}
SHORTEST_RANDOM = 22  # A shorter seed was the caller's choice.
FUTURE_TIMES = {"expires_at", "deadline"}
PAST_TIMES = {"at", "created_at", "finished_at"}
# Their keys are categories, so another key would be another box and not another field.
BY_CATEGORY = {"scores", "roll_types"}


class Comparison:
    """Remembers which values the release stored, and which ones each server made for itself.

    Ids, secrets and times of the second kind may differ, unless the comparison is `exact`.
    """

    def __init__(self, exact=False):
        self._exact = exact
        self._stored_periods = []
        self._stored = set()
        self._stored_states = set()
        self._todays = {}

    def note_stored(self, response):
        """Ids, secrets and times that the release stored must come back unchanged."""
        self._stored.update(response.get(name) for name in RANDOM)
        self._stored_states.add(_state(response))

    def note_stored_period(self, start, end):
        """Whatever happened between these times was stored by the release."""
        self._stored_periods.append((start, end))

    def translate(self, text):
        """Swaps the release's fresh ids and tokens for those that today's server gave instead."""
        for released, todays in self._todays.items():
            text = text.replace(released, todays)
        return text

    def differences(self, old, new, path="", stored=False):
        field = path.rpartition("/")[2]
        if field == "may_remove" and not old:
            return  # Once a game is over, a player may now leave it to decline the rematch.
        if type(old) is not type(new):
            yield f"{path}: {old!r} became {new!r}"
        elif isinstance(old, dict):
            yield from self._of_objects(old, new, path, field, stored)
        elif isinstance(old, list) and len(old) == len(new):
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from self.differences(*pair, f"{path}/{index}", stored)
        elif not self._alike(old, new, field, stored):
            yield f"{path}: {old!r} became {new!r}"

    def _of_objects(self, old, new, path, field, stored):
        if "id" in old and "version" in old:
            stored = _state(old) in self._stored_states
        if field in BY_CATEGORY and new.keys() - old.keys():
            yield f"{path}: gained {new.keys() - old.keys()}"
        if field == "scores" and list(old) != list(new):
            yield f"{path}: is not in the card's order"
        if list(old)[:1] == ["id"] != list(new)[:1]:
            yield f"{path}: the id is not first, where shell scripts cut it out"
        for name, value in old.items():
            if name in new:
                yield from self.differences(value, new[name], f"{path}/{name}", stored)
            else:
                yield f"{path}/{name}: is gone"

    def _alike(self, old, new, field, stored):
        if self._exact:
            return old == new
        if old and field in PAST_TIMES:
            moment = datetime.fromisoformat(old)
            stored = any(start <= moment <= end for start, end in self._stored_periods)
        if old and field in PAST_TIMES | FUTURE_TIMES and not stored:
            # Loose, but enough to catch a wrong unit or time zone.
            gap = datetime.fromisoformat(old) - datetime.fromisoformat(new)
            return abs(gap) < timedelta(minutes=10)
        if old and field in RANDOM and len(old) >= SHORTEST_RANDOM and not self._was_stored(old):
            return self._todays.setdefault(old, new) == new
        return old == new

    def _was_stored(self, text):
        """Until its game ends, a stored seed is known only by its commitment."""
        return text in self._stored or sha256(text.encode()).hexdigest() in self._stored


def _state(game):
    return game.get("id"), game.get("version")
