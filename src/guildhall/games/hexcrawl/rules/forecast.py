"""The chance of winning a whole fight, by fighting on for as long as the rules allow."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules import rolls
from guildhall.games.hexcrawl.rules.limits import MOST_ROUNDS
from guildhall.games.hexcrawl.rules.odds import WAYS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import HEALTH, MENDING, STAMINA, Foe


def winning(s: Position, dice: i64, dares: i64, strike: i64 = 0) -> float:
    """With so many dice, and one more in each of the first `dares` rounds. No Luck is spent."""
    foe, pools = s.meeting.foe(), s.party.pools
    health = rolls.foe_health(s) - strike
    if health <= 0:
        return 1.0
    rounds = min(pools[STAMINA] + i64(s.meeting.rounds == 0), MOST_ROUNDS - s.meeting.rounds)
    standing = {(int(health), int(pools[HEALTH])): 1.0}
    won = 0.0
    for number in range(rounds):
        after: dict[tuple[int, int], float] = {}
        shielded = number == 0 and s.meeting.shielded
        won += _round(s, foe, dice + i64(number < dares), shielded, standing, after)
        standing = after
    return min(1.0, won)


def _round(
    s: Position,
    foe: Foe,
    dice: i64,
    shielded: bool,
    before: dict[tuple[int, int], float],
    after: dict[tuple[int, int], float],
) -> float:
    """Fills in how both sides may stand after a round, and returns the chance that it wins."""
    ways, throws, won = WAYS[dice], float(6 ** int(dice)), 0.0
    for total in range(dice, i64(len(ways))):
        result = rolls.combat_result(s, foe, total)
        harm = i64(0) if shielded else rolls.wounds_taken(s, result) + rolls.blow(s, foe)
        for (theirs, ours), chance in before.items():
            share = chance * float(ways[total]) / throws
            if result >= theirs:
                won += share
            elif harm < ours:
                left = min(foe.health, theirs - max(i64(0), result) + i64(foe.trait == MENDING))
                key = int(left), int(ours - harm)
                after[key] = after.get(key, 0.0) + share
    return won
