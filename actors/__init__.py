"""One world, as trio tasks that share nothing mutable. Each is an inbox and a synchronous `step`.

    session          connections, seats and sequence windows
    tide_clock       the authority clock
    land_lifecycle   layouts being built
    combat_state     enemy minds, and what falls due
    save_flusher     the disk
    commit_channel   the world's tables, of which it is the only writer; `ticker` is its inbox
    supervisor       restarts and the stop

`messages` has all that they say, and `wiring` builds them and joins each to its inbox. Two things
drive a wiring: `hosted` with tasks, a timer and threads, and `stepped` by hand, for the simulator
and tests. `lockstep` is the four that decide a world's state, which is all that a replay needs.
"""
