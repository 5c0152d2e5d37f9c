"""Parts of a numeric observation. Each number is from 0 to 1."""


def one_hot(index: int | None, length: int) -> list[float]:
    """All 0 if the index is None or out of range."""
    numbers = [0.0] * length
    if index is not None and 0 <= index < length:
        numbers[index] = 1.0
    return numbers


def share(amount: int, most: int) -> float:
    return min(1.0, amount / max(most, 1))
