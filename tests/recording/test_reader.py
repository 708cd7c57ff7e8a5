import gzip
import io
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from iib.errors import InputError
from iib.recording import chunks
from iib.recording.events import Action, Card, Effect, Speech
from iib.recording.reader import parse, read_recordings
from iib.recording.validate import problems
from iib.recording.writer import encode, write_recordings
from iib.suite.rubric import load_rubric
from iib.tracks.judge import judge

STORED = Path(__file__).parents[1] / "stored" / "recording-1.jsonl"
HEADER = {"type": "session", "format": 1, "id": "s", "system": "acme"}
SPEECH = {"type": "speech", "t": 0, "end": 900, "id": "v1", "speaker": "visitor", "text": "Pause it."}
ACTION = {"type": "action", "t": 1000, "id": "x1", "verb": "pause"}
EFFECT = {"type": "effect", "t": 1200, "action": "x1", "ok": True}
CARD = {"type": "card", "t": 1000, "id": "c1", "label": "Revenue"}


def jsonl(*lines):
    return "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines).encode()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "call.jsonl").write_bytes(data)
        return list(read_recordings(tmp_path / "call.jsonl"))

    return read


@pytest.fixture
def refused(read, tmp_path):
    def refused(data):
        with pytest.raises(InputError) as refusal:
            read(data)
        assert {problem.file for problem in refusal.value.problems} == {str(tmp_path / "call.jsonl")}
        return [(problem.line, problem.cause) for problem in refusal.value.problems]

    return refused


def test_the_stored_file_still_opens_scores_and_rewrites():
    (recording,) = read_recordings(STORED)
    scores = {probe.kind: probe.score for probe in judge(recording, load_rubric()).probes}
    assert scores == dict.fromkeys(["response", "referent", "report", "reveal", "hold", "sync"], 1)
    assert recording.notices == []
    assert encode(recording) == encode(replace(recording, original=b"")) == STORED.read_bytes()


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ([], 1, "no header"),
        (["", SPEECH], 2, "no header"),
        ([HEADER | {"format": 2}, {"type": "speech", "when": 3}], 1, "format 2 is newer"),
        ([HEADER | {"format": 0}], 1, "no format 0"),
        ([HEADER | {"format": "1"}], 1, '`format` is "1"'),
        ([HEADER | {"system": ""}, SPEECH], 1, "`system` is missing"),
        ([HEADER | {"evidence": {"speech": "guessed"}}], 1, "guessed"),
        ([HEADER, SPEECH, HEADER], 3, 'repeated session id "s"'),
        ([HEADER, ACTION, EFFECT | {"ok": "false"}], 3, '`ok` is "false": expected `bool`'),
        ([HEADER, ACTION, EFFECT | {"ok": None}], 3, "`ok` is missing"),
        ([HEADER, ACTION | {"t": "1000"}, EFFECT], 2, '`t` is "1000"'),
        ([HEADER, ACTION | {"t": True}], 2, "`t` is true"),
        ([HEADER, ACTION | {"role": "write"}], 2, "expected one of change, read, end"),
        ([HEADER, SPEECH, SPEECH], 3, 'repeated speech id "v1"'),
        ([HEADER, ACTION, ACTION], 3, 'repeated action id "x1"'),
        ([HEADER, CARD, CARD], 3, 'repeated card id "c1"'),
        ([HEADER, EFFECT], 2, 'action "x1", which does not exist'),
        ([HEADER, {"type": "shown", "t": 5, "card": "c9"}], 2, 'card "c9", which does not exist'),
        ([HEADER, SPEECH | {"about": ["c9"]}], 2, 'card "c9", which does not exist'),
        ([HEADER, SPEECH, {"type": "expect", "turn": "v9", "say": ["a"]}], 3, 'turn "v9", which does not exist'),
        ([HEADER, SPEECH | {"speaker": "agent"}, {"type": "expect", "turn": "v1"}], 3, "the visitor did not speak"),
        ([HEADER, SPEECH, {"type": "expect", "turn": "v1", "do": "Ask"}], 3, "one of ask, confirm, nothing"),
        ([HEADER, SPEECH, {"type": "expect", "turn": "v1", "say": "42"}], 3, "expected `array`"),
        ([HEADER, SPEECH, {"type": "expect", "turn": "v1", "show": {"mentions": [""]}}], 3, "is empty"),
        ([HEADER, SPEECH | {"speaker": "user"}], 2, 'speaker "user"'),
        ([HEADER, ACTION | {"t": -1}], 2, "negative time"),
        ([HEADER, ACTION | {"t": -0.2}], 2, "negative time"),
        ([HEADER, ACTION | {"t": float("nan")}], 2, "not a finite number"),
        ([HEADER, ACTION | {"t": float("inf")}], 2, "not a finite number"),
        ([HEADER, '{"type": "end", "t": 1e999}'], 2, "not a finite number"),
        ([HEADER, SPEECH | {"t": 1000}], 2, "`end` (900) is before `t` (1000)"),
        ([HEADER, ACTION, EFFECT | {"t": 999}], 3, "before its action"),
        ([HEADER, CARD, {"type": "shown", "t": 999, "card": "c1"}], 3, "before its card"),
        ([HEADER, SPEECH | {"t": 0.4, "end": 1.9}, SPEECH | {"id": "v2", "t": 95, "end": 140}], 2, "seconds"),
        ([HEADER, ACTION | {"t": 1_760_000_000.25}], 2, "epoch time"),
        ([HEADER, ACTION | {"t": 1_760_000_000_000}], 2, "epoch time"),
        ([HEADER, SPEECH | {"type": "Speech"}], 2, 'write "speech"'),
        ([HEADER, {"t": 5}], 2, "`type` is missing"),
        ([HEADER, "[1]"], 2, "not a JSON object"),
        ([HEADER, '{"type": "speech", "t": 4', SPEECH], 2, "not valid JSON"),
        ([HEADER, SPEECH | {"text": "\ud83d"}], 2, "half of a character"),
        ([HEADER, json.dumps(ACTION)[:-1] + ', "args": ' + "[" * 101 + "]" * 101 + "}"], 2, "limit of 100 levels"),
        ([HEADER, "[" * 100_000], 2, "limit of 100 levels"),
        ([json.dumps(HEADER, indent=1)], 1, "one JSON object a line"),
        (["name,t", "a,1", "b,2"], 1, "not valid JSON"),
    ],
)
def test_each_refusal_has_its_line_and_cause(refused, lines, line, cause):
    ((found_line, found_cause),) = refused(jsonl(*lines))
    assert found_line == line
    assert cause in found_cause


def test_all_problems_come_at_once_through_the_command(iib, tmp_path):
    first = [HEADER, SPEECH | {"t": "0", "cut": "no"}, EFFECT]
    (tmp_path / "bad.jsonl").write_bytes(jsonl(*first, HEADER | {"id": "t"}, HEADER, ACTION | {"t": -5}))
    done = iib("score", "bad.jsonl", cwd=tmp_path)
    assert done.returncode == 2
    assert sorted(line.split(":")[2] for line in done.stderr.splitlines() if "bad.jsonl" in line) == list("22356")


def test_a_broken_header_does_not_spoil_the_recording_before_it(refused):
    assert [line for line, _ in refused(jsonl(HEADER, SPEECH, '{"type": "session", "id": ', SPEECH))] == [3]


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\xef\xbb\xbf\r\n" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n \n" + data.replace(b"\n", b"\n\t\n"),
        lambda data: data.rstrip(),
        gzip.compress,
        lambda data: gzip.compress(data[:100]) + gzip.compress(data[100:]),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, save):
    (clean,), (saved,) = read(STORED.read_bytes()), read(save(STORED.read_bytes()))
    assert (saved.session, saved.events, saved.notices) == (clean.session, clean.events, [])


def test_files_with_byte_order_marks_can_be_joined(read):
    recordings = read(b"".join(b"\xef\xbb\xbf" + jsonl(HEADER | {"id": name}, SPEECH) for name in "ab"))
    assert [(recording.session.id, recording.line) for recording in recordings] == [("a", 1), ("b", 3)]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings_are_named(refused, encoding):
    text = json.dumps(HEADER) + "\n" + json.dumps(SPEECH | {"text": "Café"}, ensure_ascii=False)
    ((_, cause),) = refused(text.encode(encoding))
    assert "save the file as UTF-8" in cause


def test_null_and_empty_mean_absent_and_fractions_are_rounded(read):
    speech = SPEECH | {"t": 0.4, "end": 899.6, "text": "", "words": None, "continues": None, "kind": "", "about": ""}
    action = ACTION | {"target": "", "role": None, "args": {"note": "", "n": 1.5}}
    (recording,) = read(jsonl(HEADER | {"task": "", "tools": None}, speech, action, CARD | {"aliases": ["", "Sales"]}))
    assert (recording.session.task, recording.session.tools) == (None, True)
    assert recording.events == [
        Speech(0, 900, "v1", "visitor"),
        Action(1000, "x1", "pause", args={"note": "", "n": 1.5}),
        Card(1000, "c1", "Revenue", aliases=("Sales",)),
    ]


@pytest.mark.parametrize("words", ["Pause it", [{"w": "Pause"}], [{"w": "Pause", "t": float("nan"), "end": 3}], [3]])
def test_malformed_words_are_untimed_with_a_notice(read, words):
    (recording,) = read(jsonl(HEADER, SPEECH | {"words": words}))
    assert recording.events[0].words == ()
    assert "count as untimed" in recording.notices[0]


def test_unknown_fields_and_types_survive_a_rewrite(read):
    lines = [
        HEADER | {"region": "eu", "evidence": {"speech": "measured", "screen": "reported", "by": "mic"}},
        SPEECH | {"confidence": 0.9, "words": [{"w": "Pause", "t": 0, "end": 400, "p": 0.8}]},
        {"type": "mood", "t": 500.5, "of": {"type": "session"}},
        ACTION,
        EFFECT | {"verified": "yes"},
        {"type": "expect", "turn": "v1", "sya": ["a"]},
        {"type": "mood"},
    ]
    (recording,) = read(jsonl(*lines))
    assert recording.notices == ["events of unknown types are not scored: 2 mood", "unknown labels are not scored: sya"]
    renamed = replace(recording, session=replace(recording.session, system="other"))
    assert list(map(json.loads, encode(renamed).splitlines())) == [lines[0] | {"system": "other"}, *lines[1:]]


def test_a_file_cut_anywhere_reads_up_to_its_last_whole_line():
    whole = jsonl(HEADER, SPEECH)
    last = json.dumps(
        CARD | {"label": "Café ☕ \x01", "preset": False, "data": {"a": [-1.5e-9, None]}}, ensure_ascii=False
    )
    for size in range(1, len(last.encode())):
        for padding in (b"", b"\0\0\0"):
            recording = parse(chunks.Chunk("call.jsonl", 1, whole + last.encode()[:size] + padding))
            assert len(recording.events) == 1
            assert "line 3 is cut short" in recording.notices[0]


def test_a_mistyped_last_line_or_a_torn_header_is_refused(refused):
    assert refused(jsonl(HEADER) + b'{"type": "end", "t": 5,}')[0][0] == 2
    assert refused(jsonl(HEADER) + b'{"type": "session", "id": "nex')[0][0] == 2


def test_a_cut_archive_is_refused(refused):
    assert "cut short" in refused(gzip.compress(STORED.read_bytes())[:-20])[0][1]


@pytest.mark.parametrize("data", [b"x" * (2**24 + 1), b"\n" * 1_000_001], ids=["line", "lines"])
def test_limits(refused, data):
    assert "over the limit" in refused(gzip.compress(jsonl(HEADER) + data, 1))[0][1]


@pytest.mark.parametrize("block", [1, 7, 100, 10_000])
def test_chunks_do_not_depend_on_how_the_stream_arrives(monkeypatch, block):
    monkeypatch.setattr(chunks, "_BLOCK_BYTES", block)
    parts = [jsonl(HEADER | {"id": name}, SPEECH | {"text": "session"}, "") for name in "abc"]
    found = list(chunks.split(io.BytesIO(b"".join(parts)), "f"))
    assert found == [("f", 1 + 3 * index, parts[index], name) for index, name in enumerate("abc")]


def test_recordings_made_in_memory_are_checked_alike():
    (recording,) = read_recordings(STORED)
    assert problems(recording) == []
    (problem,) = problems(replace(recording, events=[*recording.events, Effect(5, "x1", True)]))
    assert "before its action" in problem.cause


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_writing_is_repeatable_and_never_overwrites(tmp_path, name):
    recordings, path = list(read_recordings(STORED)), tmp_path / name
    write_recordings(path, recordings)
    written = path.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        write_recordings(path, [])
    write_recordings(path, read_recordings(path), force=True)
    assert path.read_bytes() == written
    assert (gzip.decompress(written) if name.endswith(".gz") else written) == STORED.read_bytes()
