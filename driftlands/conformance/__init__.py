"""What whoever writes a client is given: the whole schema, and vectors to hold the client to."""
