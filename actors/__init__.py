"""One world as six actors."""
