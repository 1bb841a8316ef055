"""The base classes of request bodies. A body's `examples` are those that Swagger UI offers."""

from itertools import islice
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator

from domain.errors import InputError
from domain.parsing.house_rules import read_house_rules, read_joker, read_ruleset
from domain.parsing.text import quote
from domain.rules.house_rules import HouseRules, JokerChoice, rules_for
from domain.rules.ruleset import Ruleset, RulesetName

MAX_ERRORS = 20  # The most validation errors that one response lists.

Examples = dict[str, dict[str, Any]]


class Body(BaseModel):
    """A body with no fields. In its subclasses, null means the same as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
    examples: ClassVar[Examples] = {}

    @model_validator(mode="before")
    @classmethod
    def _check_object(cls, content: object) -> object:
        if not isinstance(content, dict):
            raise InputError(
                f"The body must be a JSON object, not {quote(content)}.", code="wrong_type"
            )
        if len(content) <= 2 * MAX_ERRORS:
            return content
        # Drop most unknown fields: pydantic takes half a second to report 100,000 of them.
        known = {name: content[name] for name in cls.model_fields if name in content}
        return dict(islice(content.items(), 2 * MAX_ERRORS)) | known

    def given(self) -> dict[str, Any]:
        """The values of the fields that were sent and are not null."""
        return {name: value for name, value in vars(self).items() if value is not None}


class UnderRules(Body):
    ruleset: Annotated[RulesetName, read_ruleset] | None = None
    """Default `official`."""
    house_rules: Annotated[HouseRules, read_house_rules] | None = None

    @property
    def rules(self) -> Ruleset:
        return rules_for(self.ruleset, None, self.house_rules)


class UnderRulesWithJoker(UnderRules):
    joker: Annotated[JokerChoice, read_joker] | None = None
    """Needs five dice, one column, the upper boxes and yahtzee. Only `official` has a default."""
