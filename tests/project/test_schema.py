"""The JSON Schema of robotslint.toml accepts what the program accepts."""

import json
import tomllib

import pytest
from jsonschema import Draft7Validator
from support import ROOT, snippets, write

from robotslint._project.config_keys import json_schema

SCHEMA = json.loads((ROOT / "robotslint" / "robotslint.schema.json").read_text("utf-8"))


def test_the_shipped_schema_is_valid_and_up_to_date():
    Draft7Validator.check_schema(SCHEMA)
    assert json.loads(json.dumps(json_schema())) == SCHEMA, "run: python docs/refresh.py"


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        *((text, True) for text in snippets("docs/configuration.md", "toml")),
        *((text, True) for text in snippets("docs/targets.md", "toml")),
        ("", True),
        ("selec = []", False),
        ("ignore = ['no-such-rule']", False),
        ("fail-on = 'fatal'", False),
        ("max-size = 0", False),
        ("agents = []", False),
        ("language = 'xx'", False),
        ("[severity]\ndead-rul = 'note'", False),
        ("[targets.a]\ncommand = 'b'\ntimeout = 0", False),
        ("[targets.a]\ncomand = 'b'", False),
    ],
)
def test_the_schema_and_the_program_agree(text, is_valid, cli):
    write({"robotslint.toml": text, "robots.txt": "User-agent: *\nDisallow: /a/\n"})
    assert Draft7Validator(SCHEMA).is_valid(tomllib.loads(text)) == is_valid
    assert (cli("robots.txt").code == 0) == is_valid
