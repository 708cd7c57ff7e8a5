import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from iib.errors import InputError
from iib.gate.looks import LookLog, read_looks

MEMBERS = [f"m{n}" for n in range(10)]


def look(path, candidate, members=MEMBERS, result="r", incumbent="old"):
    return LookLog(path, members, candidate=candidate, incumbent=incumbent).spend(result, name="x", verdict="keep")


@pytest.fixture
def worn(tmp_path):
    path = tmp_path / "looks.jsonl"
    assert [look(path, f"p{n}") for n in range(5)] == [1, 2, 3, 4, 5]
    return path


def test_a_sixth_look_is_refused_and_a_rerun_is_free(worn):
    before = worn.read_bytes()
    assert look(worn, "p5") is None
    assert look(worn, "p2", MEMBERS[::-1]) == 5
    assert worn.read_bytes() == before


def test_a_rerun_must_have_the_same_incumbent_and_the_same_result(worn):
    assert look(worn, "p2", incumbent="other") is None
    assert look(worn, "p2", result="changed through a file of weights") is None


def test_a_set_is_fresh_only_when_most_of_it_is_new(worn):
    assert look(worn, "p5", [*MEMBERS, "new"]) is None
    assert look(worn, "p5", MEMBERS[:2]) is None
    assert look(worn, "p5", [*MEMBERS, *(f"new{n}" for n in range(11))]) == 1


def test_many_processes_on_one_log_get_five_looks_between_them(tmp_path):
    path = tmp_path / "looks.jsonl"
    with ProcessPoolExecutor(6) as pool:
        used = list(pool.map(look, [path] * 12, [f"p{n}" for n in range(12)]))
    assert sorted(filter(None, used)) == [1, 2, 3, 4, 5]
    assert len(read_looks(path)) == 5


def test_a_log_merged_from_two_branches_and_saved_on_windows(tmp_path):
    path = tmp_path / "looks.jsonl"
    look(path, "p0")
    path.write_bytes(b"\xef\xbb\xbf" + (path.read_bytes() * 2).replace(b"\n", b"\r\n\r\n").rstrip())
    assert [look(path, "p0"), look(path, "p1")] == [1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("<<<<<<< HEAD", "unfinished merge"), ('{"format": 2}', "format 2"), ('{"format": 1, "held', "not a look")],
)
def test_a_broken_log_is_refused_and_left_alone(worn, line, cause):
    worn.write_text(f"{worn.read_text()}{line}\n")
    before = worn.read_bytes()
    with pytest.raises(InputError, match=rf"looks.jsonl:6: .*{cause}"):
        look(worn, "p9", ["fresh"])
    assert worn.read_bytes() == before


def test_format_1_still_opens(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "stored" / "looks-1.jsonl", tmp_path))
    assert [look(path, "p0"), look(path, "new")] == [2, 3]
