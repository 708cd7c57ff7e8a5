import re

import pytest

from iib.errors import InputError
from iib.suite.rubric import load_rubric
from iib.tracks.judge import judge
from tests.tracks.test_worked_cases import CASES


@pytest.fixture
def rubric(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return load_rubric(tmp_path / "mine.toml")

    return load


def test_a_changed_bound_moves_the_score_and_the_hash(rubric):
    patient = rubric("\ufeff[response]\r\ngap.zero = 8800\r\n")
    slow = next(case for case in CASES if case.session.id == "slow")
    assert [probe.score for probe in judge(slow, patient).probes] == [0.75]
    assert patient.hash != load_rubric().hash
    assert patient.name == "mine"


def test_the_hash_follows_values_and_not_spelling(rubric):
    assert rubric('name = "ours"\n# as shipped\n[weights]\nfloor = 1\n').hash == load_rubric().hash


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[response]\ngap_ms = 3\n[yeild]\n", "unknown key `response.gap_ms`.*\n.*unknown key `yeild`"),
        ("[weights]\ntiming = 2\n", "unknown key `weights.timing`"),
        ("[response]\ngap.full = 9000\n", "`zero` must be greater than `full`"),
        ("[hold]\ngrace_ms = 1.5\n", "hold.grace_ms"),
        ("[report]\nfailed.success = nan\n", "report.failed.success"),
        ("hold = 3\n", "hold"),
        ("format = 2\n", "format"),
        ("[hold\n", "not valid TOML"),
    ],
)
def test_a_faulty_rubric_is_refused_with_its_cause(rubric, text, cause):
    with pytest.raises(InputError) as refusal:
        rubric(text)
    assert re.search(f"mine.toml: .*{cause}", str(refusal.value))
