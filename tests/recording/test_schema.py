import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from iib.cli.schema import Subject, command

STORED = Path(__file__).parents[1] / "stored" / "recording-1.jsonl"


def test_the_line_schema_agrees_with_the_reader(iib):
    accepts = Draft202012Validator(json.loads(iib("schema").stdout)).is_valid
    assert all(accepts(json.loads(line)) for line in STORED.read_text().splitlines())
    assert accepts({"type": "action", "t": 1.5, "id": "x", "verb": "pause", "role": None, "target": "", "mine": 1})
    assert accepts({"type": "mood"})
    assert not accepts({"type": "effect", "t": 1, "action": "x", "ok": "false"})
    assert not accepts({"type": "end", "t": -1})
    assert not accepts({"type": "session", "format": 2, "id": "s", "system": "acme"})
    assert not accepts({"t": 1})


@pytest.mark.parametrize("subject", Subject)
def test_every_schema_is_a_schema(capsysbinary, subject):
    command(subject)
    schema = json.loads(capsysbinary.readouterr().out)
    Draft202012Validator.check_schema(schema)
    assert not Draft202012Validator(schema).is_valid([])
