import json

import pytest

from iib import api
from iib.errors import InputError
from iib.suite.tasks import load_suite

FAMILY = """\
family: tea
tracks: [floor]
tasks:
  - id: tea-time
    steps:
      - visitor: (When is tea?|What time is tea?|Tea is when?)
        model: [Tea is at 4:30.]
        expect: {say: [4:30]}
      - visitor: No
        model: []
"""


def write(folder, text):
    (file := folder / "tea.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return file


def test_the_shipped_tasks_have_no_mistakes(iib):
    done = iib("tasks", "check")
    assert (done.returncode, done.stdout.strip()[-10:]) == (0, "0 mistakes")
    assert len(json.loads(iib("tasks", "--json").stdout)["tasks"]) == len(api.tasks())


def test_words_stay_words_however_the_file_is_saved(tmp_path):
    suite = load_suite(write(tmp_path, FAMILY))
    task = suite.tasks["tea-time"]
    assert [step.text for step in task.script.steps] == ["When is tea?", "No"]
    assert task.labels[0].say == ("4:30",)
    assert load_suite(write(tmp_path, b"\xef\xbb\xbf" + FAMILY.replace("\n", "\r\n").encode())).hash == suite.hash
    assert load_suite(write(tmp_path, FAMILY.replace("[4:30]", "[4:31]"))).hash != suite.hash


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("expect:", "expects:", 8, "unknown field `expects`"),
        ("{say:", "{sez:", 8, "unknown field `sez`"),
        ("[floor]", "[flor]", 2, "flor"),
        ("model: []", "sound: cough", 9, "exactly one of"),
        ("model: []", "visitor: Yes", 10, "`visitor` is repeated"),
        ("        model: []", "\tmodel: []", 10, "not valid YAML"),
        ("model: []", "model: [{card: {id: a, label: A, kind: globe}}]", 10, "cannot draw a `globe`"),
        ("model: []", "model: " + "[" * 50 + "]" * 50, 10, "nested deeper"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        load_suite(write(tmp_path, FAMILY.replace(old, new)))
    assert refusal.value.problems[0].line == line


def test_aliases_cannot_blow_a_file_up(tmp_path):
    levels = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 10)}]\n" for n in range(9))
    with pytest.raises(InputError, match="past the limit"):
        load_suite(write(tmp_path, "k0: &k0 x\n" + levels))


@pytest.mark.parametrize(
    ("labels", "mistake"),
    [
        ("{say: [tea]}", "an echo would earn it"),
        ("{say: [scones]}", "cannot know it"),
        ("{avoid: [coffee]}", "needs a `say` label"),
        ("{say: [4:30], show: {mentions: [tea]}}", "needs a `beat`"),
        ("{do: {verb: pour, target: pot}}", "no card on the stage offers it"),
        ("{say: [4:30], page: 'https://tea.example/'}", "none of the `sites`"),
    ],
)
def test_check_finds_a_task_that_could_be_gamed_or_not_be_passed(iib, tmp_path, labels, mistake):
    done = iib("tasks", "check", write(tmp_path, FAMILY.replace("{say: [4:30]}", labels)))
    assert done.returncode == 1
    assert mistake in done.stdout


def test_variants_are_seeded_and_can_be_run(iib, tmp_path):
    file = write(tmp_path, FAMILY)
    for out, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert iib("tasks", "generate", file, "--seed", seed, "--variants", 8, "--out", tmp_path / out).returncode == 0
    a, b, c = (load_suite(tmp_path / out) for out in "abc")
    assert a.hash == b.hash != c.hash
    assert len({task.script.steps[0].text for task in a.tasks.values()}) > 1
    assert api.run(tmp_path / "run", tasks=tmp_path / "a").results.systems[0].tracks["floor"].units == 1


def test_variants_of_the_shipped_tasks_are_as_sound_as_they_are(iib, tmp_path):
    api.generate_tasks(tmp_path, seed=3, variants=3)
    done = iib("tasks", "check", tmp_path)
    assert done.returncode == 0, done.stdout
