"""Everything that a designer can change, as checked and read-only data.

`definitions` is the shape of each file, and `model` is all of them together. JSON gets there by
way of `overlays` (text to one merged tree), `decoding` (tree to structs), `checks` (structs against
each other) and `build`. `document` is the part that clients get, which `released` keeps
readable by old ones. `prefabs` is what can be spawned.
`layout` makes a land from `shapes` drawn on a `grid`; `docks` ties it to home.
Reading the disk is left to `driftlands.config_files`.
"""
