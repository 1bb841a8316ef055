"""What it means for today's answer to keep the release's: all of it is there, and maybe more."""

from datetime import datetime, timedelta
from hashlib import sha256

RANDOM = {"id", "next_game_id", "token", "invite", "seed", "commitment", "revealed_seed"}
SHORTEST_RANDOM = 22  # A shorter seed was the caller's choice.
TIMES = {"expires_at", "deadline"}
# Their keys are categories, so another key would be another box and not another field.
BY_CATEGORY = {"scores", "roll_types"}


class Comparison:
    """Remembers across answers which values were stored, and which each server made afresh."""

    def __init__(self):
        self._stored = set()
        self._stored_states = set()
        self._todays = {}

    def note_stored(self, answer):
        """Ids, secrets and times that the release stored must come back to the letter."""
        self._stored.update(answer.get(name) for name in RANDOM)
        self._stored_states.add(_state(answer))

    def translate(self, text):
        """Swaps the release's fresh ids and tokens for those that today's server gave instead."""
        for released, todays in self._todays.items():
            text = text.replace(released, todays)
        return text

    def differences(self, old, new, path="", stored=False):
        field = path.rpartition("/")[2]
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
        if "version" in old:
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
        if old and field in TIMES and not stored:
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
