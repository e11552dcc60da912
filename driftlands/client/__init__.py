"""A Driftlands client in Python."""
