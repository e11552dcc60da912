"""The session actor: everything between a client's bytes and the commit channel.

actor        `Session`, the synchronous whole
connection   one client's state, and the `Link` that it is reached by
seats        connections and their slots
admission    who may join, and as whom
intake       which of a client's records are let through
outbox       what a client is sent, and in what order
tally        the figures that are logged once a second
tasks        the trio tasks that feed a `Session` from sockets and from its inbox
"""
