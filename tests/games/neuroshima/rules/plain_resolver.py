"""A slow battle resolver, written straight from the rules. It shares only the pack's rows.

Whenever a player must decide, it calls `choose(options)`.
"""

from dataclasses import dataclass, field

from guildhall.games.neuroshima.pack.sheets import SIDES, TileRow

STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
DEADLY = 10**6


@dataclass(eq=False)
class Unit:
    row: TileRow
    owner: int
    place: tuple
    rotation: int
    wounds: int
    paid: bool
    hit_points: int
    side: int = 0
    serves: int = 0
    netted: bool = False
    passed: list = field(default_factory=list)  # The phase at which each Initiative came up.
    conversions: int = 0

    def __post_init__(self):
        cells = [cell.split() for cell in self.row.abilities.split(";") if cell]
        self.abilities = {words[0]: int((*words, 1)[1]) for words in cells}
        if not self.paid:
            self.abilities = {name: 1 for name in self.abilities if name == "contract"}
        self.printed = [int(value) for value in self.row.initiative.split()]
        self.is_hq = self.row.kind == "hq"

    def marks(self, direction):
        return getattr(self.row, SIDES[(direction - self.rotation) % 6]).split("; ")

    def attacks(self):
        marks = [(way, *mark.split()) for way in range(6) for mark in self.marks(way) if mark]
        return [(m[0], m[1], int(m[2])) for m in marks if m[1] in ("melee", "ranged")]

    def direction_of(self, other):
        step = (other.place[0] - self.place[0], other.place[1] - self.place[1])
        return STEPS.index(step) if step in STEPS else None

    def touches(self, other, *marks):
        way = self.direction_of(other)
        return way is not None and any(mark in self.marks(way) for mark in marks)

    def links(self, other, ability):
        return ability in self.abilities and self.touches(other, "link", f"link_for {ability}")


class PlainBattle:
    def __init__(self, units, gambles, choose):
        self.units, self.gambles, self.choose = units, gambles, choose
        self.earned = []
        self.settle_holds()
        self.known = self.taken()

    def fight(self):
        self.explosives()
        for phase in range(12, -1, -1):
            self.contracts(phase)
            strikers = [u for u in self.units if self.has_attack(u, phase) and not u.netted]
            for unit in self.units:
                unit.passed = self.initiatives_passed(unit, phase)
            blows, dead = [], []
            for unit in strikers:
                self.strike(unit, blows, dead)
            self.land(blows, dead)
        return tuple(sorted((*unit.place, unit.wounds) for unit in self.units)), tuple(self.gambles)

    # Nets, takeovers, Scopers and bonuses.

    def settle_holds(self):
        for unit in self.units:
            unit.side, unit.netted = unit.owner, False
        pairs = [(a, b) for a in self.units for b in self.units]
        holds = [(a, b, "net") for a, b in pairs if a.touches(b, "net")]
        holds += [(a, b, "takeover") for a, b in pairs if a.links(b, "takeover") and not b.is_hq]
        while holds:
            decided = next((hold for hold in holds if self.decide(hold, holds)), None)
            gone = [decided] if decided else [h for h in holds if self.in_closed_ring(h, holds)]
            holds = [hold for hold in holds if hold not in gone]
        for unit in self.units:
            scopers = [
                other
                for other in self.units
                if other.links(unit, "scoper") and other.side != unit.side and not other.netted
                if unit.netted or not unit.links(other, "scoper")
            ]
            unit.serves = 1 - unit.side if scopers and unit.row.kind == "module" else unit.side

    def decide(self, hold, holds):
        """Applies or dismisses a hold, if nothing that is still open could change the answer."""
        source, target, kind = hold
        if source.netted or (target.netted if kind == "net" else target.side != target.owner):
            return True
        doubts = self.bearing_on(hold, holds)
        if any(other == "takeover" and unit.side == unit.owner for _, unit, other in doubts):
            return False
        if source.side == target.side:
            return True
        if any(other == "net" for *_, other in doubts):
            return False
        if kind == "net":
            target.netted = True
        else:
            target.side = source.side
        return True

    def bearing_on(self, hold, holds):
        source, target, kind = hold
        return [
            other
            for other in holds
            if other[1] is source or (kind == "net" and other[1:] == (target, "takeover"))
        ]

    def in_closed_ring(self, hold, holds):
        def upstream(start):
            found = {start}
            for _ in holds:
                found |= {other for each in found for other in self.bearing_on(each, holds)}
            return found

        return all(hold in upstream(other) for other in upstream(hold))

    def gift(self, unit, ability, side):
        givers = [g for g in self.units if g.links(unit, ability) and not g.netted]
        return sum(giver.abilities[ability] for giver in givers if giver.serves == side)

    def bonus(self, unit, name):
        spied = self.gift(unit, f"{name}_bonus", 1 - unit.side) if "spy" in unit.abilities else 0
        return self.gift(unit, f"{name}_bonus", unit.side) + spied

    def life(self, unit):
        borrowed = 0 if unit.is_hq else self.gift(unit, "toughness_bonus", unit.side)
        return unit.hit_points + borrowed - unit.wounds

    def taken(self):
        return [unit for unit in self.units if unit.side != unit.owner]

    def remove(self, leaving):
        self.units = [unit for unit in self.units if unit not in leaving]
        self.settle_holds()
        if frail := [unit for unit in self.units if self.life(unit) <= 0]:
            self.remove(frail)
        elif gained := [unit for unit in self.taken() if unit not in self.known]:
            first = min(gained, key=lambda unit: unit.place)
            self.known.append(first)
            first.rotation = self.choose(range(6))
            self.remove([])
        else:
            self.known = self.taken()

    # Who strikes when.

    def initiatives_passed(self, unit, phase):
        change = self.bonus(unit, "initiative") - self.gift(unit, "slow_enemies", 1 - unit.side)
        waiting = [max(0, printed + change) for printed in unit.printed[len(unit.passed) :]]
        return unit.passed + [value for value in waiting if value >= phase]

    def has_attack(self, unit, phase):
        if "explosives" in unit.abilities or not unit.printed:
            return False
        passed = self.initiatives_passed(unit, phase)
        extras = self.gift(unit, "extra_attack", unit.side)
        is_extra = len(passed) == len(unit.printed) and passed[-1] - extras <= phase < passed[-1]
        return phase in passed[len(unit.passed) :] or is_extra

    def contracts(self, phase):
        paid = []
        while due := [
            unit
            for unit in self.units
            if "contract" in unit.abilities and unit.side == unit.owner and not unit.netted
            if unit not in paid and self.has_attack(unit, phase)
        ]:
            for unit in due:
                if sum(unit.printed) <= self.gambles[unit.owner] and self.choose([True, False]):
                    self.gambles[unit.owner] -= sum(unit.printed)
                    paid.append(unit)
            self.remove([unit for unit in due if unit not in paid])

    # Blows, as (attacker, victim, wounds).

    def explosives(self):
        blows, dead = [], []
        for bomb in (u for u in self.units if "explosives" in u.abilities and not u.netted):
            for enemy in self.units:
                if enemy.side != bomb.side and bomb.touches(enemy, "explosive"):
                    dead.append(bomb)
                    wounds = enemy.abilities.get("object", 0) if enemy.is_hq else DEADLY
                    if not enemy.touches(bomb, "reflection"):
                        blows.append((bomb, enemy, wounds))
        self.land(blows, dead)

    def enemies_along(self, unit, way, reach):
        (q, r), (dq, dr) = unit.place, STEPS[way]
        places = [(q + dq * far, r + dr * far) for far in range(1, reach + 1)]
        return [u for at in places for u in self.units if u.place == at and u.side != unit.side]

    def strike(self, unit, blows, dead):
        if "explosion" in unit.abilities and self.choose([False, True]):
            blows += [(unit, u, 1) for u in self.units if unit.direction_of(u) is not None]
            dead.append(unit)
            return
        for way, kind, strength in unit.attacks():
            spare = self.gift(unit, "quartermaster", unit.side) > unit.conversions
            if spare and self.choose([False, True]):
                unit.conversions += 1
                kind = "melee" if kind == "ranged" else "ranged"
            targets = self.enemies_along(unit, way, 4 if kind == "ranged" else 1)
            if targets and "sharpshooter" in unit.abilities:
                targets = [self.choose(targets)]
            for target in targets if "gauss" in unit.abilities else targets[:1]:
                blows.append(self.blow(unit, target, way, kind, strength))
        for friend in self.units:
            if unit.links(friend, "healing") and friend.side == unit.side:
                friend.wounds = max(0, friend.wounds - unit.abilities["healing"])

    def blow(self, unit, target, way, kind, strength):
        wounds, facing_it = strength + self.bonus(unit, kind), target.marks(way + 3)
        attacker, victim = (target, unit) if "reflection" in facing_it else (unit, target)
        if victim is target and kind == "ranged" and "armor" in facing_it:
            wounds -= 1
        if unit.is_hq and victim.is_hq and "object" not in unit.abilities | victim.abilities:
            wounds = 0
        return attacker, victim, wounds

    def land(self, blows, dead):
        blows, spent = [blow for blow in blows if blow[2] > 0], []
        while rescues := self.rescues(blows, spent):
            attacker, patient, medic = self.choose(rescues)
            blows = [blow for blow in blows if blow[:2] != (attacker, patient)]
            spent.append(medic)
        for _, victim, wounds in blows:
            victim.wounds += wounds
        dead = dead + [unit for unit in self.units if self.life(unit) <= 0 and unit not in spent]
        for attacker, victim, _ in blows:
            if "capital" in attacker.abilities and victim in dead and attacker not in self.earned:
                self.earned.append(attacker)
                self.gambles[attacker.side] = min(7, self.gambles[attacker.side] + 1)
        if dead or spent:
            self.remove(dead + spent)

    def rescues(self, blows, spent):
        able = [
            medic
            for medic in self.units
            if "medic" in medic.abilities and not medic.netted and medic not in spent
            if sum(wounds for _, victim, wounds in blows if victim is medic) < self.life(medic)
        ]
        found = []
        for attacker, patient, _ in (blow for blow in blows if blow[1] not in spent):
            chain = [patient]
            for cared in chain:
                chain += [
                    medic
                    for medic in able
                    if medic.links(cared, "medic") and medic not in chain
                    if medic.serves == patient.side == cared.side
                ]
            found += [(attacker, patient, medic) for medic in chain[1:]]
        return [rescue for rescue in found if rescue[1].side == min(r[1].side for r in found)]
