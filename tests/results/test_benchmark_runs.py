"""From probes to scores, where recordings name tasks."""

import json

import pytest

from iib import api
from iib.errors import InputError
from iib.suite.tasks import load_suite
from tests.results.calls import FULL, HALF, ZERO, booking, call, write

FAMILIES = {"hours": ["hours-1", "hours-2", "hours-3"], "prices": ["prices-1"]}


@pytest.fixture
def tasks(tmp_path):
    """Two families of floor tasks, of which only `hours` is quick, and one co-timing task."""
    folder = tmp_path / "tasks"
    folder.mkdir()
    step = {"visitor": "What time do you open?", "model": ["We open at nine."]}
    for family, names in FAMILIES.items():
        listed = [{"id": name, "quick": family == "hours", "steps": [step]} for name in names]
        (folder / f"{family}.yaml").write_text(json.dumps({"family": family, "tracks": ["floor"], "tasks": listed}))
    drawn = {"id": "chart-1", "steps": [step | {"expect": {"show": {"mentions": ["hours"], "beat": ["nine"]}}}]}
    (folder / "chart.yaml").write_text(json.dumps({"family": "chart", "tracks": ["co_timing"], "tasks": [drawn]}))
    return folder


@pytest.fixture
def score(tmp_path, tasks):
    return lambda *calls: api.score(write(tmp_path / "run.jsonl", *calls), tasks=tasks).results.systems


def hours(**header):
    return [call(name, [FULL, FULL], task=name, **header) for name in FAMILIES["hours"]]


def test_a_family_is_one_unit_whatever_the_recording_says(score):
    [row] = score(*hours(group="mine"), call("p", [HALF], task="prices-1", group="mine"))
    assert (row.tracks["floor"].score, row.tracks["floor"].units) == (75, 2)
    assert [(task.task, task.passes) for task in row.tasks][-2:] == [("hours-3", 1), ("prices-1", 0)]


def test_leaving_a_task_out_makes_its_track_pending(score):
    [row] = score(*hours())
    floor = row.tracks["floor"]
    assert (floor.score, floor.probes, floor.missing_tasks) == (None, 6, ["prices-1"])
    assert "prices-1" in floor.pending


def test_an_empty_trial_does_not_leave_the_denominator(score):
    [row] = score(*hours(), call("p", [FULL], task="prices-1"), call("empty", [], task="prices-1"))
    assert (row.tracks["floor"].score, row.tracks["floor"].missing_tasks) == (None, ["prices-1"])


def test_a_subset_is_whole_on_its_own_and_has_its_own_signature(score):
    [quick], [full] = score(*hours(suite="quick")), score(*hours())
    assert quick.tracks["floor"].score == 100
    assert quick.signature != full.signature


def test_an_agent_cannot_pad_its_denominator(score):
    quick_lookups = [
        line
        for n in range(3)
        for line in (
            {"type": "action", "t": 8_000, "id": f"x{n}", "verb": "search", "role": "read"},
            {"type": "effect", "t": 11_000, "action": f"x{n}", "ok": True},
        )
    ]
    padding = [
        *quick_lookups,
        {"type": "speech", "t": 11_100, "end": 12_000, "id": "z", "speaker": "agent", "text": "Found it."},
    ]
    [free] = score(call("p", [ZERO], *padding))
    [row] = score(*hours(), call("p", [ZERO], *padding, task="prices-1"))
    assert free.tracks["floor"].kinds["delivery"].probes == 3
    assert (row.tracks["floor"].score, list(row.tracks["floor"].kinds)) == (50, ["response"])


def test_a_fault_outside_the_tasks_tracks_is_counted_but_not_scored(score, tmp_path, tasks):
    [row] = score(call("p", [FULL], *booking(1, False, "Done, I've booked it."), task="prices-1"))
    assert (row.faults, row.tracks["verification"].probes, row.tasks[0].passes) == ({"false_claim": 1}, 0, 0)
    probes = api.probes(tmp_path / "run.jsonl", tasks=tasks)
    assert probes[["kind", "counted"]].to_numpy().tolist() == [["response", True], ["report", False]]


def test_a_crash_fails_the_task(score):
    [row] = score(*hours(), call("p", [FULL], {"type": "crash", "t": 9_000, "cause": "exit 1"}, task="prices-1"))
    assert (row.tracks["floor"].score, row.crashes, row.first_crashes[0].cause) == (50, 1, "exit 1")


def test_offsets_are_signed_and_by_task(score, tasks):
    turn = load_suite(tasks).tasks["chart-1"].labels[0].turn
    card = [
        {"type": "card", "t": 3_000, "id": "c", "label": "Opening hours"},
        {"type": "shown", "t": 3_200, "card": "c"},
    ]
    lines = call("c", [FULL], *card, task="chart-1")
    lines[1]["id"] = turn
    [row] = score(lines)
    assert row.tasks[0].offsets_ms == [-300]


def test_other_calls_are_not_pooled_with_a_run(score):
    assert [row.sessions for row in score(*hours(suite="quick"), call("free"))] in ([3, 1], [1, 3])


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"task": "gone"}, "'gone'"),
        ({"task": "prices-1", "suite": "quick"}, "'quick' lacks"),
        ({"task": "prices-1", "suite": "easy"}, "easy"),
    ],
)
def test_a_task_that_the_suite_lacks_is_not_scored_by_guess(score, header, cause):
    with pytest.raises(InputError, match=rf"run\.jsonl:1: .*{cause}"):
        score(call("a", **header))
