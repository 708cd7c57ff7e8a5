"""Replaying recordings that hold no script."""

import json
from pathlib import Path

import pytest

from iib import api
from iib.harness.replay import replay
from iib.harness.scoring import score_recording
from iib.harness.sources import load_recordings
from iib.loop.policy import Policy
from iib.recording.events import FORMAT, Action, Card, Crash, Deed, Effect, End, Expect, Session, Shown, Speech
from iib.recording.recording import Recording
from iib.recording.validate import problems
from iib.recording.writer import write_recordings
from tests.loop.playing import said, spoken

SCREEN = [
    Card(0, "sales", "Sales chart", ("sales", "chart"), "chart", ("close",)),
    Card(0, "clip", "Launch video", ("video",), "video", ("close", "pause")),
    Shown(0, "sales"),
    Shown(0, "clip"),
]


def visitor(t, end, text):
    return Speech(t, end, f"v{t}", "visitor", text)


def agent(t, end, text):
    return Speech(t, end, f"a{t}", "agent", text)


def recording(*events):
    return Recording(Session(FORMAT, "call", "acme"), list(events))


def replayed(*events):
    again = replay(recording(*events), Policy())
    assert not problems(again.recording)
    assert not again.recording.of(Crash)
    return again


def scores(recording, kind):
    return [probe.score for probe in score_recording(recording).probes if probe.kind == kind]


def test_a_call_that_needs_no_other_decision_keeps_its_times():
    events = [visitor(0, 1500, "Where is my order?"), Action(1600, "x", "track", role="read"), Effect(4000, "x", True)]
    events += [agent(4300, 6000, "It is in Leeds."), visitor(6500, 7000, "Thanks, bye."), End(9000)]
    again = replayed(*events)
    assert [(s.t, s.end, s.text) for s in spoken(again.recording)] == [(4300, 6000, "It is in Leeds.")]
    assert (again.recording.of(Effect)[0].t, again.recording.of(End)[0].t) == (4000, 9000)
    assert (again.divergence, again.coverage, again.scripted) == (None, 1, False)
    assert {"endpoint", "barge-in", "resolver and confirmation"} <= set(again.not_exercised)


def test_a_cut_in_waits_for_the_floor_and_the_visitor_follows_it():
    again = replayed(visitor(0, 3000, "What is the time?"), agent(2000, 4000, "Noon."), visitor(4500, 5000, "Thanks."))
    assert spoken(again.recording)[0].t == 3000
    assert again.recording.of(Speech)[-1].t == 5500


def test_a_card_that_was_lost_is_shown_with_its_sentence():
    events = [visitor(0, 1500, "How is revenue?"), Card(1800, "c", "Revenue"), agent(3000, 5000, "Revenue rose.")]
    assert (scores(recording(*events), "reveal"), scores(replayed(*events).recording, "reveal")) == ([0], [1])


def test_the_verified_status_replaces_a_false_claim_and_the_content_is_kept():
    events = [*SCREEN, visitor(500, 1500, "Close the chart."), Expect("v500", do=Deed("close", "sales"))]
    events += [Action(1900, "x", "close", "sales"), Effect(2100, "x", False), Action(2200, "y", "close", "sales")]
    events += [Effect(2400, "y", False), agent(2500, 5000, "Done. Sales were flat."), visitor(6000, 6500, "Bye.")]
    again = replayed(*events)
    assert said(again.recording) == ["I couldn't close the Sales chart.", "Sales were flat."]
    assert again.recording.of(Action)[0].t == 1900
    assert (scores(recording(*events), "report"), scores(again.recording, "report")) == ([-1], [1])
    assert again.divergence is None


def test_another_act_has_no_effect_and_the_replay_diverges_there(iib, tmp_path):
    events = [
        *SCREEN,
        visitor(500, 1500, "Close the chart."),
        Action(1900, "x", "close", "clip"),
        Effect(2100, "x", True),
    ]
    events += [agent(2500, 3000, "Done."), visitor(4000, 5000, "Not the video!"), Expect("v4000", do="nothing")]
    again = replayed(*events)
    assert again.divergence[1:] == ("v500", "Close the chart.", "close clip", "close sales")
    assert again.coverage == 0.5
    assert not again.recording.of(Effect)
    assert not again.recording.of(Expect)
    write_recordings(tmp_path / "call.jsonl", [recording(*events)])
    assert "close clip" in iib("replay", tmp_path).stdout
    assert list(api.replay(tmp_path).divergences.actual) == ["close sales"]


def test_a_question_that_was_never_answered_diverges():
    two = [*SCREEN, Card(0, "costs", "Costs chart", ("chart",), "chart", ("close",)), Shown(0, "costs")]
    again = replayed(
        *two, visitor(500, 1500, "Close the chart."), agent(2000, 3000, "Nice day."), visitor(9000, 9500, "Hm.")
    )
    assert again.divergence[3:] == ("no act and no question", "a question")


def test_every_worked_case_replays_to_a_valid_recording():
    cases = [
        case for case in load_recordings([Path(__file__).parents[1] / "tracks" / "cases"]) if not case.session.task
    ]
    assert len(cases) > 100
    for case in cases:
        again = replay(case, Policy()).recording
        assert not (problems(again) or again.of(Crash)), case.session.id
        score_recording(again)


def test_replayed_files_appear_together_or_not_at_all(iib, tmp_path):
    (calls := tmp_path / "calls").mkdir()
    write_recordings(calls / "a.jsonl", [recording(visitor(0, 900, "Hello?"), agent(1200, 2000, "Hello."))])
    (calls / "b.jsonl").write_text('{"type": "session", "format": 1, "id": "b", "system": "acme"}\n{"type": "end"}\n')
    assert iib("replay", calls, "--out", tmp_path / "out").returncode == 2
    assert not list(tmp_path.glob("out/*"))
    assert iib("replay", calls / "a.jsonl", "--out", calls).returncode == 2
    assert iib("replay", calls / "a.jsonl", "--out", tmp_path / "out").returncode == 0
    assert iib("score", tmp_path / "out").returncode == 0


def test_a_broken_script_is_refused_with_its_place(iib, tmp_path):
    lines = ['{"type": "session", "format": 1, "id": "a", "system": "s"}', '{"type": "script", "script": {"steps": 3}}']
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    done = iib("replay", tmp_path)
    assert done.returncode == 2
    assert "a.jsonl:1: its script cannot be replayed" in done.stderr


@pytest.mark.parametrize("log", ["livekit/report_interrupted.json", "tau_voice/experiment", "vapi", "retell"])
def test_real_calls_replay_with_octra_scored_and_actra_pending(iib, shared_data, log):
    replays = json.loads(iib("replay", shared_data / "logs" / log, "--json").stdout)
    assert (replays["coverage"], replays["divergences"]) == (1, [])
    for side in ("recorded", "replayed"):
        for system in replays[side]["systems"]:
            assert system["composites"]["actra"] is None
            assert system["composites"]["octra"] is not None
            assert system["tracks"]["co_timing"]["needs"]


def test_the_loop_finishes_its_answer_to_a_last_command_that_was_never_answered():
    again = replayed(*SCREEN, visitor(500, 1500, "Pause it."))
    assert said(again.recording) == ["I tried to pause the Launch video, but I can't confirm it."]
    assert not again.recording.of(Effect)


def test_real_commands_resolve_through_a_replay_as_they_do_alone(shared_data):
    rows = [json.loads(line) for line in (shared_data / "language" / "references.jsonl").read_text().splitlines()]
    rows = [row for row in rows if all(earlier["act"] == "ask" for earlier in row["history"])]
    right = 0
    for row in rows:
        events = [Card(0, c["id"], c["label"], tuple(c["aliases"]), c["kind"], tuple(c["verbs"])) for c in row["cards"]]
        for turn, earlier in enumerate(row["history"]):
            events += [visitor(turn * 9000 + 100, turn * 9000 + 1000, earlier["text"])]
            events += [agent(turn * 9000 + 1500, turn * 9000 + 2500, "Which one do you mean?")]
        again = replayed(*events, visitor(30_000, 31_000, row["text"])).recording
        acts = [{"act": {"verb": act.verb, "target": act.target}} for act in again.of(Action)]
        asked = any(speech.t >= 31_000 and speech.text.endswith("?") for speech in spoken(again))
        right += acts == [row["expect"]] or (not acts and row["expect"] in (("ask", "hold") if asked else ("none",)))
    assert right >= 0.95 * len(rows) > 50


def test_a_long_talk_is_replayed_to_its_end_with_every_card():
    events = []
    for n in range(5200):
        events.append(agent(n * 2000 + 100, n * 2000 + 1900, f"Now slide {n}."))
        if n % 10 == 0:
            events += [Card(n * 2000, f"c{n}", f"Slide {n}"), Shown(n * 2000 + 100, f"c{n}")]
    again = replayed(*events).recording
    assert (len(spoken(again)), len(again.of(Shown))) == (5200, 520)
