"""A saved world's lands are where it left them: later things are only added."""

import json

from tests.releases.builds import PROGRAMS, TODAY


def test_terrain_nodes_node_ids_and_spawns_are_the_releases(release):
    then, now = (json.loads(build.python(PROGRAMS / "layouts.py")) for build in (release, TODAY))
    assert len(then) == 32
    for old, new in zip(then, now, strict=True):
        assert new["lair"] and new["shrine"]
        new["spawns"] = new["spawns"][: len(old["spawns"])]
        assert {key: new[key] for key in old} == old
