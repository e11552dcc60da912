"""Runs commands with `--json`, all in one process, since starting is most of what each costs."""

import json
import sys

from click.testing import CliRunner

from driftlands.cli.main import main

answers = {}
for name, words in json.loads(sys.argv[1]).items():
    result = CliRunner().invoke(main, [*words, "--json"], catch_exceptions=False)
    answers[name] = result.exit_code, result.stdout, result.stderr
print(json.dumps(answers))
