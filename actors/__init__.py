"""One world as six trio tasks that share nothing mutable.

    session          connections, seats and sequence windows
    tide_clock       the authority clock, and the only reading of UTC
    land_lifecycle   layouts being built
    combat_state     enemy minds, and what falls due
    save_flusher     the disk
    commit_channel   the world's tables, of which it is the only writer

Each is a class with a synchronous `step`, and a `run` function that feeds it from its inbox.
`messages` has what they say to each other. `supervisor` wires them with memory channels, and
`lockstep` calls the same steps with no event loop, for tests, replay and the simulator.
"""
