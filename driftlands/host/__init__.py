"""The host process: opens worlds, and serves them all from one port."""
