"""The base of every value that a response shows."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        hide_input_in_errors=True,  # An input can be a secret, and errors end up in logs.
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are trusted, not validated."""
        return self.model_copy(update=changes)
