"""The deterministic simulator: the real host and real clients, on a made-up machine.

`simulation` holds the loop. It runs a `rig`: a `host` and its `players` on a `clock`, a `network`
and a `disk`, from the world that `scenario` sets up. `faults` and `mischief` make trouble, and
`invariants` says what must hold through it. Every choice comes from the seed.
"""
