"""The table of public names in docs/compatibility.md is true and whole."""

import re

from tests.releases.builds import TODAY, public_names
from tests.releases.surface import declared

# Their classes are the protocol's, which has a page of its own.
LISTED_BY_THE_PROTOCOL = {"driftlands.world.commands", "driftlands.world.outcomes"}


def test_the_table_lists_just_what_each_module_exports():
    exported = declared(TODAY, TODAY)["python"]
    for module in public_names().keys() - LISTED_BY_THE_PROTOCOL:
        assert sorted(public_names()[module]) == sorted(exported[module]), module


def test_no_module_that_a_manual_offered_has_left_the_table(release):
    for build in (release, TODAY):
        manuals = [
            (build.root / f"docs/{page}.md").read_text("utf-8") for page in ("clients", "tide")
        ]
        offered = re.findall(r"\bdriftlands(?:\.[a-z_]+)+", "".join(manuals))
        assert public_names().keys() >= set(offered) != set()
