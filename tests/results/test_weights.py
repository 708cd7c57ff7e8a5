import pytest

from iib.errors import InputError
from iib.results.weights import composites, parse_weights

SCORES = {"co_timing": 80.0, "reference": 60.0, "verification": 100.0, "shared_surface": 40.0, "floor": 55.0}


@pytest.mark.parametrize(
    "typed",
    [
        "co_timing=2.5,reference=0",
        "co_timing = 2.5, reference = 0,",
        "Co-Timing=2,5;Reference=0",
        "co_timing=2,5,reference=0",
        "co_timing=2.5 reference=0",
        {"co-timing": 2.5, "reference resolution": 0},
    ],
)
def test_weights_as_typed(typed):
    assert list(parse_weights(typed).values()) == [2.5, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("timing=2", "'timing' is not a track"),
        ("reference", "TRACK=NUMBER"),
        ("2,1,1,1", "TRACK=NUMBER"),
        ("reference=-1", "number from 0"),
        ("reference=nan", "number from 0"),
        ("reference=inf", "number from 0"),
        ("reference=", "number from 0"),
        ("reference=1,Reference=2", "named twice"),
        ("co_timing=0,reference=0,verification=0,shared_surface=0", "above 0"),
    ],
)
def test_unusable_weights(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_weights(typed)


def test_actra_renormalises_and_octra_is_floor():
    found = composites(SCORES, parse_weights("co_timing=2,reference=0,floor=9"))
    assert (found.actra, found.octra) == (75, 55)


def test_a_pending_track_makes_actra_pending_unless_it_weighs_nothing():
    scores = SCORES | {"reference": None}
    assert composites(scores, parse_weights()).actra is None
    assert composites(scores, parse_weights("reference=0")).actra == pytest.approx(73.3333)
