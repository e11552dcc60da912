"""The world's tables. Each module lists its own in `TABLES`, and `rules.catalogue` finds them."""
