"""What the OpenAPI document and the query parameters take from the domain's readers."""

from domain.parsing.json_schema import NAME_KEYWORD
from domain.parsing.scalars import choice as word

__all__ = ["NAME_KEYWORD", "word"]
