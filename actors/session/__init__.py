"""The session actor: everything between a client's bytes and the commit channel.

actor        `Session`: its inbox, and what it does with each message
connection   one client's state, and the `Link` that it is reached by
socket_link  a websocket as a `Link`
seats        connections and their slots
admission    who may join, and as whom
reading      from what clients have sent to what the commit channel is told
intake       which of a client's records are let through
delivery     from what a drain did to what each client is sent
outbox       one client's queue, and its order
tally        the figures that are logged once a second
"""
