import ast
import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.rules import dice
from domain.tools import digits


@given(st.text("0123456789"))
def test_the_sort_agrees_with_the_library(run):
    assert digits.sorted_text(run) == " ".join(sorted(run))


def test_each_step_shows_the_digits_so_far():
    steps = digits.sorting_steps([3, 1, 6, 3])
    assert [(step.count, step.digit, step.sorted_text) for step in steps] == [
        (1, 3, "3"),
        (2, 1, "1 3"),
        (3, 6, "1 3 6"),
        (4, 3, "1 3 3 6"),
    ]


@pytest.mark.parametrize("module", [digits, dice])
def test_no_library_sort_is_used(module):
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    assert "counting_sort" in names
    assert names.isdisjoint({"sorted", "sort", "argsort", "heapq", "bisect"})
