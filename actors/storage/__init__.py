"""A world on disk: `disk` has the primitive steps, and `folder` puts them in a safe order."""
