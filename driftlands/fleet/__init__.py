"""Hosts that share a PostgreSQL database. Its modules need the `postgres` extra."""
