"""`iib policy`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from iib.cli.options import Json, print_json

PolicyFile = Annotated[
    Path | None, Option("--policy", metavar="FILE", help="A policy in TOML, or a shipped one such as `evolved`.")
]
Shown = Annotated[Path | None, Argument(metavar="[FILE]", help="Check this policy, and print it with every key.")]


def command(file: Shown = None, as_json: Json = False) -> None:
    """Print the default policy as TOML, with what each bound means."""
    from iib.harness.policies import load_policy, policy_toml, policy_values

    policy = load_policy(file)
    if as_json:
        print_json(policy_values(policy))
    else:
        print(policy_toml(policy), end="")
