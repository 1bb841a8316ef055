"""`If-Match` and `If-None-Match`, as in RFC 9110. A game's entity tag is its version."""

import re
from typing import NamedTuple

from api.errors import ServiceError
from domain.errors import InputError

_TAG = r'(?:W/)?"[!#-~\x80-\xff]*"'
TAGS_PATTERN = rf"^(?:\*|[ \t,]*(?:{_TAG}(?:[ \t]*,[ \t,]*{_TAG})*[ \t,]*)?)$"


def etag(version: int) -> str:
    return f'"{version}"'


def read_tags(lines: list[str]) -> list[str]:
    """Repeated header lines count as one list."""
    value = ", ".join(line.strip() for line in lines)
    if not re.fullmatch(TAGS_PATTERN, value):
        raise InputError('Expected an ETag with its quotes, such as "3", a list or *.')
    return [value] if value == "*" else re.findall(_TAG, value)


class Conditions(NamedTuple):
    if_match: list[str] | None
    if_none_match: list[str] | None

    def check_change(self, version: int) -> None:
        self.require_match(version)
        if self.client_has(version):
            raise ServiceError(
                "version_mismatch", f"If-None-Match rules out the game's version, {version}."
            )

    def require_match(self, version: int) -> None:
        """`If-Match` compares strongly."""
        if self.if_match is None or not {"*", etag(version)}.isdisjoint(self.if_match):
            return
        if f"W/{etag(version)}" in self.if_match:
            detail = f"A weak tag never satisfies If-Match. Send {etag(version)}, without the W/."
        else:
            detail = f"The game has changed since you last saw it, and is now at version {version}."
        raise ServiceError("version_mismatch", detail)

    def client_has(self, version: int) -> bool:
        """`If-None-Match` compares weakly."""
        tags = self.if_none_match
        return tags is not None and not {"*", etag(version), f"W/{etag(version)}"}.isdisjoint(tags)
