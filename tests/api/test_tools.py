"""The routes that need no game: rolls, digits and simulations."""

import pytest

from tests.support.client import invalid, ok

SIMULATE = "/v1/simulations/four-of-a-kind"


def test_classify(memory_api):
    roll = ok(memory_api.post("/v1/rolls/classify", json={"dice": "5 4 5 4 5"}))
    categories = roll.pop("categories")
    assert roll == {
        "dice": [5, 4, 5, 4, 5],
        "sorted": [4, 4, 5, 5, 5],
        "roll_type": "full_house",
        "label": "Full House",
        "points": 25,
    }
    for number, box in enumerate(categories, 1):
        body = {"dice": roll["dice"], "category": number}
        assert ok(memory_api.post("/v1/rolls/score", json=body)) == box
    assert categories[11] == {
        "category": "yahtzee",
        "number": 12,
        "label": "Yahtzee",
        "qualifies": False,
        "points": 0,
    }


def test_a_seeded_roll_is_the_first_of_that_seeds_game(memory_api):
    roll = ok(memory_api.post("/v1/rolls", json={"seed": 0}))
    assert roll["dice"] == memory_api.new_game(seed="0").do("roll")["turn"]["dice"]
    assert len({memory_api.post("/v1/rolls").text for _ in range(6)}) > 1


@pytest.mark.parametrize(
    ("digits", "sorted_text"),
    [
        ("4 2 7 1 4 6", "1 2 4 4 6 7"),
        ("", ""),
        ("900", "0 0 9"),
        pytest.param("9, 0, " * 125_000, " ".join("0" * 125_000 + "9" * 125_000), id="the most"),
    ],
)
def test_sort(memory_api, digits, sorted_text):
    response = ok(memory_api.post("/v1/digits/sort", json={"digits": digits}))
    assert response == {"sorted_text": sorted_text, "count": len(sorted_text.split())}


@pytest.mark.parametrize("count", [0, 1, 1000])
def test_generate(memory_api, count):
    body = {"count": count, "seed": 7}
    response = ok(memory_api.post("/v1/digits/generate", json=body))
    digits = [str(step["digit"]) for step in response["steps"]]
    assert [(step["count"], step["sorted_text"]) for step in response["steps"]] == [
        (length, " ".join(sorted(digits[:length]))) for length in range(1, count + 1)
    ]
    assert response["sorted_text"] == " ".join(sorted(digits))
    assert ok(memory_api.post("/v1/digits/generate", json=body)) == response


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        *(("/v1/digits/generate", "count", value) for value in (-1, 1001, True, "1,5", None)),
        *((SIMULATE, "trials", value) for value in (0, 1_000_001, True, 1.5)),
    ],
)
def test_a_count_out_of_range(memory_api, path, field, value):
    assert "whole number from" in invalid(memory_api.post(path, json={field: value}), f"/{field}")


@pytest.mark.parametrize("body", [{}, {"trials": 2}, {"trials": 5000}])
@pytest.mark.every_store
def test_a_simulation_can_be_read_again_and_repeated(api, body):
    response = api.post(SIMULATE, json=body)
    result = ok(response, 201)
    assert response.headers["location"] == f"/v1/simulations/{result['id']}"
    assert api.get(response.headers["location"]).content == response.content
    assert [kind["label"] for kind in result["kinds"]] == [f"{n} of a kind" for n in (4, 3, 2, 1)]
    assert result["kinds"][0]["count"] == result["trials"] == body.get("trials", 1)
    assert sum(kind["count"] for kind in result["kinds"]) == result["total_rolls"]
    assert (result["rolls"] is None) == bool(body)
    again = ok(api.post(SIMULATE, json={**body, "seed": result["seed"]}), 201)
    assert again == {**result, "id": again["id"]}
