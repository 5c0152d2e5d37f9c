"""How sure a win rate is."""

import math


def wilson(wins: int, games: int, z: float = 1.959964) -> tuple[float, float]:
    """Wilson's score interval, reaching `z` standard errors: by default, 95%."""
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return 0.0 if wins == 0 else middle - reach, 1.0 if wins == games else middle + reach
