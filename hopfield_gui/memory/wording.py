"""Small pieces of the sentences that users read."""

from collections.abc import Sequence

MOST_LISTED = 6


def listed(items: Sequence[str]) -> str:
    """Join as in "A, B and C"; a long list ends in a count."""
    if len(items) > MOST_LISTED:
        shown = MOST_LISTED - 1
        items = [*items[:shown], f"{len(items) - shown:,} others"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
