"""The Encounter Phase: the terrain's table, and then the site."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules import crisis, facts, fights, odds, rolls, spoils
from guildhall.games.hexcrawl.rules.actions import ENTRY, LAY_LOW
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    AFTER_ENCOUNTER,
    APPROACHING,
    AVOIDING,
    CAMP_ROLL,
    DISPUTING,
    ENCOUNTER_ROLL,
    PARLEYING,
    RECOVERING,
    STEERING,
)
from guildhall.games.hexcrawl.rules.tables import (
    FOE_ALONE,
    ON_THE_ROAD,
    STUDYING,
    WITS,
    Encounter,
    changed,
    clamp,
)


def begin(s: Position) -> None:
    """The crisis replaces all of its hex's encounters, and a pursuer the terrain's."""
    pursuer = s.party.pursuer
    s.party.pursuer = None
    if s.crisis.where == s.party.where:
        beast = crisis.encounter(s)
        _announce(s, beast)
        s.meeting.with_crisis = True
        face(s)
    elif pursuer is not None:
        chase = Encounter(pursuer.row, pursuer, 0, [])
        chase.sheet = FOE_ALONE
        _announce(s, chase)
        face(s)
    else:
        s.throw(1, CAMP_ROLL if s.turn.is_camped() else ENCOUNTER_ROLL)


def read_camp(s: Position) -> None:
    quiet = rolls.is_quiet(s, s.dice.total())
    if s.heard():
        s.report(facts.KeptWatch(odds.thrown(s), quiet))
    s.step = AFTER_ENCOUNTER
    if not quiet:
        s.throw(1, ENCOUNTER_ROLL)


def read_encounter(s: Position) -> None:
    if s.heard():
        s.report(facts.RolledEncounter(odds.thrown(s), s.world.terrain(s.party.where)))
    if s.turn.margin > 0 or (s.tables.campaign and rolls.is_scouted(s.turn.margin)):
        s.step = STEERING
    else:
        steer(s, s.dice.total() - 1)


def steering_moves(s: Position) -> list[int]:
    """A party that scouted may add or subtract its bonus, kept within 1 to 6, or lay low."""
    die = s.dice.total()
    low, high = clamp(die - s.turn.margin, 1, 6), clamp(die + s.turn.margin, 1, 6)
    moves: list[int] = [ENTRY + low - 1] if low < die else []
    moves.append(ENTRY + die - 1)
    if high > die:
        moves.append(ENTRY + high - 1)
    if s.tables.campaign:
        moves.append(LAY_LOW)
    return moves


def lay_low(s: Position) -> None:
    s.party.must_camp = True
    if s.heard():
        s.report(facts.LaidLow())
    nightfall(s)


def steer(s: Position, line: i64) -> None:
    encounter = s.terrain(s.party.where).encounters[line]
    _announce(s, encounter)
    if encounter.parley is not None:
        s.step = PARLEYING
    elif 0 < encounter.avoid <= s.party.pools[WITS]:
        s.step = AVOIDING
    else:
        face(s)


def _announce(s: Position, encounter: Encounter) -> None:
    s.meeting.open(encounter)
    before: i64 = 0
    if s.tables.campaign and encounter.sheet == ON_THE_ROAD:
        before = s.calendar.met[encounter.row]
        s.calendar.met = changed(s.calendar.met, encounter.row, before + 1)
    if s.heard():
        s.report(facts.Met(encounter.row, encounter.sheet, before))


def avoid(s: Position) -> None:
    s.party.adjust(WITS, -s.meeting.current().avoid)
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Avoided(s.meeting.current().avoid))


def face(s: Position) -> None:
    foe = s.meeting.current().foe
    if foe is None:
        spoils.overcome(s)
    else:
        fights.begin(s, foe)


def move_on(s: Position) -> None:
    """After the terrain's encounter comes the site's, and then the night."""
    if s.meeting.at_site or s.meeting.with_crisis or s.site_here() < 0:
        nightfall(s)
    elif s.turn.is_camped() and s.turn.pace != STUDYING:
        s.meeting.open(None)
        s.step = APPROACHING
    else:
        enter_site(s)


def enter_site(s: Position) -> None:
    site = s.tables.sites[s.site_here()]
    s.meeting.at_site = True
    _announce(s, site.encounter)
    if site.dispute is not None:
        s.step = DISPUTING
        return
    if fights.knows_back_way(s) and not fights.has_support_to_refuse(s):
        fights.take_back_way(s)
    face(s)


def nightfall(s: Position) -> None:
    s.meeting.open(None)
    s.meeting.at_site = False
    s.turn.perils_faced, s.step = 0, RECOVERING
