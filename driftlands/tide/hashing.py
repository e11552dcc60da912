"""Integer hashing that agrees on every platform. Saved worlds depend on each constant here."""

OFFSET_SALT = 1
DECK_SALT = 2
VARIATION_SALT = 3

_MASK = (1 << 64) - 1


def mix(z: int) -> int:
    """One step of splitmix64."""
    z = (z + 0x9E3779B97F4A7C15) & _MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
    return z ^ z >> 31


def hash64(*values: int) -> int:
    """Fold integers, each read as two's-complement 64 bits, into one unsigned 64-bit hash."""
    folded = 0
    for value in values:
        folded = mix(folded ^ (value & _MASK))
    return folded
