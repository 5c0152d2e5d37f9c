"""What a party may be making for."""

from typing import Final

ROAM: Final = 0  # Nothing is known to be worth the walk.
FETCH: Final = 1  # Something that a site holds.
DELIVER: Final = 2
INQUIRE: Final = 3  # Adjourn a dispute, to hear where its pieces lie.
ARBITRATE: Final = 4
MEET: Final = 5  # Another party, for its Information.
SUPPORT: Final = 6
SUPPLY: Final = 7
LIGHT: Final = 8
RAISE_HALL: Final = 9
HUNT: Final = 10
