"""What request bodies share. Each also has the examples that Swagger UI offers."""

from itertools import islice
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator

from api.schemas.inputs import (
    HouseRulesInput,
    JokerInput,
    RulesetInput,
)
from domain.errors import InputError
from domain.parsing.text import quote
from domain.rules.house_rules import rules_for
from domain.rules.ruleset import Ruleset

MAX_FAULTS = 20

Examples = dict[str, dict[str, Any]]


class Body(BaseModel):
    """A body with no fields. In its subclasses, null means the same as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
    examples: ClassVar[Examples] = {}

    @model_validator(mode="before")
    @classmethod
    def _an_object(cls, content: object) -> object:
        if not isinstance(content, dict):
            raise InputError(
                f"The body must be a JSON object, not {quote(content)}.", code="wrong_type"
            )
        if len(content) <= 2 * MAX_FAULTS:
            return content
        # Pydantic would spend half a second on a fault for each of 100,000 unknown fields.
        known = {name: content[name] for name in cls.model_fields if name in content}
        return dict(islice(content.items(), 2 * MAX_FAULTS)) | known

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


class UnderRules(Body):
    ruleset: RulesetInput | None = None
    """Default `official`."""
    house_rules: HouseRulesInput | None = None

    @property
    def rules(self) -> Ruleset:
        return rules_for(self.ruleset, None, self.house_rules)


class UnderRulesWithJoker(UnderRules):
    joker: JokerInput | None = None
    """For `official` only. Default `forced`, or `none` on a card that lacks a joker's boxes."""
