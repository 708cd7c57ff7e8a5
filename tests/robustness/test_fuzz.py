"""A small run of `python -m benchmarks.fuzz`."""

import pytest

from benchmarks import fuzz


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_every_input_gives_a_result_or_a_message(target):
    endings = {fuzz.attempt(target, seed)[0]: seed for seed in range(25 * fuzz.TARGETS[target][1])}
    assert fuzz.READ in endings
    assert not {ending: seed for ending, seed in endings.items() if ending not in (fuzz.READ, fuzz.REFUSED)}


def test_a_traceback_and_a_hang_are_both_caught(monkeypatch):
    def spin(_dice, _folder):
        while True:
            pass

    monkeypatch.setattr(fuzz, "HUNG_S", 0.05)
    monkeypatch.setattr(fuzz, "TARGETS", {"spin": (spin, 1), "fail": (lambda *_: {}["key"], 1)})
    assert fuzz.attempt("spin", 0)[0].startswith("Hung")
    assert fuzz.attempt("fail", 0)[0].startswith("KeyError")
