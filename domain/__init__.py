"""The rules of Yahtzee and its coach, with no HTTP, store or clock. Only these names are public."""

from domain.errors import InputError, RuleError
from domain.library.functions import advise, classify, odds
from domain.library.table import Table

__all__ = ["InputError", "RuleError", "Table", "advise", "classify", "odds"]
