import shlex

import click
import pytest

from driftlands.cli.main import SUBCOMMANDS, main
from tests.support.operating import cli


def walk(command, words):
    yield words, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from walk(command.get_command(None, name), [*words, name])


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_command_explains_itself_with_an_example_of_real_flags(name):
    for words, command in walk(main.get_command(None, name), [name]):
        shown = " ".join(cli(*words, "--help").stdout.split())
        invocation = f"driftlands {' '.join(words)}"
        assert command.help, words
        assert invocation in shown.partition("Example")[2], words
        options = [each for each in command.params if isinstance(each, click.Option)]
        assert [each.name for each in options if not each.help] == [], words
        if not isinstance(command, click.Group):
            example = command.epilog.rpartition(invocation)[2].split("\n")[0].split("|")[0]
            flags = {word for word in shlex.split(example) if word.startswith("--")}
            assert flags <= {flag for each in options for flag in each.opts}, words


def test_the_top_level_help_lists_every_command_and_has_an_example():
    shown = cli("--help").stdout
    assert all(f"\n  {name} " in shown for name in SUBCOMMANDS)
    assert "Example: driftlands " in shown
