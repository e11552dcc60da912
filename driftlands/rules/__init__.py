"""The game's rules: synchronous functions over plain data. `drain` puts them in order.

A command's rule checks its preconditions, raising `Refused`, and only then writes. `geometry`,
`movement`, `placement` and `stacks` need no world, and clients use them too.
"""
