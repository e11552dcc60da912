"""Prints each land's layout document, for a few seeds and sockets."""

import msgspec

from driftlands.config_files import load_content
from driftlands.content.layout import build_layout, finish
from driftlands.tide import Docking, hash64

content = load_content()
dockings = [Docking(0, n, n, land, hash64(n)) for land in content.tide.pool for n in range(4)]
print(msgspec.json.encode([finish(build_layout(content, each)) for each in dockings]).decode())
