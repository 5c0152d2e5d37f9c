"""What a campaign adds to the scene: the errand and the ways toward it, and choices in groups."""

from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from guildhall.core import hexes
from guildhall.core.hexes import Hex
from guildhall.games.hexcrawl.pack.effects import BUILDINGS
from guildhall.games.hexcrawl.rules.actions import AMOUNTS
from guildhall.games.hexcrawl.rules.limits import MOST_PLAYERS
from guildhall.games.hexcrawl.rules.tables import BEACON, GUILDHALL
from guildhall.games.hexcrawl.text.bearings import COMPASS
from guildhall.games.hexcrawl.views import errands, shapes
from guildhall.games.hexcrawl.views.scene import KnownSite, Scene, Way, hex_of

_PATIENCE = 200  # Hexes to try, in looking for a way round what is blocked.


class Rumour(NamedTuple):
    site: KnownSite
    spreading: shapes.Choice
    tellings: list[tuple[int, shapes.Choice]]  # Each with the seat that would be told.


class Ware(NamedTuple):
    """A thing that can be offered, and the choice for each amount of it. 0 is all."""

    thing: int
    amounts: list[tuple[int, shapes.Choice]]


class CampaignScene(Scene):
    @cached_property
    def errand(self) -> errands.Errand:
        return errands.next_step(self)

    def aims(self) -> list[Hex]:
        return [] if self.errand.at is None or self.view["turn"] is None else [self.errand.at]

    # Choices.

    @cached_property
    def _by_verb(self) -> dict[str, list[shapes.Choice]]:
        groups: dict[str, list[shapes.Choice]] = {}
        for choice in self.turn.get("choices", ()):
            groups.setdefault(choice["verb"], []).append(choice)
        return groups

    def choices(self, *verbs: str) -> list[shapes.Choice]:
        return [choice for verb in verbs for choice in self._by_verb.get(verb, ())]

    def choice(self, verb: str, number: int = 0) -> shapes.Choice | None:
        return next((x for x in self._by_verb.get(verb, ()) if x["number"] == number), None)

    def rumours(self) -> list[Rumour]:
        """Those that the viewer holds, and can spread or tell now."""
        sites = {site["site"]: site for site in self.view["sites"]}
        tellings = [(*divmod(x["number"], MOST_PLAYERS), x) for x in self.choices("tell")]
        return [
            Rumour(
                self.known(sites[choice["number"]]),
                choice,
                [(seat, x) for site, seat, x in tellings if site == choice["number"]],
            )
            for choice in self.choices("spread")
        ]

    def wares(self) -> list[Ware]:
        found: dict[int, list[tuple[int, shapes.Choice]]] = {}
        for choice in self.choices("offer"):
            thing, amount = divmod(choice["number"], AMOUNTS)
            found.setdefault(thing, []).append((amount, choice))
        return [
            Ware(thing, sorted(amounts, key=lambda pair: pair[0] or AMOUNTS))
            for thing, amounts in found.items()
        ]

    def numbered(self, number: int) -> shapes.Party | None:
        return next((party for party in self.view["parties"] if party["number"] == number), None)

    def is_wanted(self, building: int) -> bool:
        """Whether one here would serve the goal, or is already begun."""
        assert self.active is not None
        place, site = self.place(self.active), self.site(self.active["at"])
        if place and place["work_left"]:
            return place["building"] == BUILDINGS[building]
        if site and site.dark:
            return building == BEACON
        return building == GUILDHALL == self.errand.building

    def worth_building(self) -> shapes.Choice | None:
        return next((x for x in self.choices("build") if self.is_wanted(x["number"])), None)

    def at_stall(self) -> bool:
        place = self.place(self.active) if self.active else None
        hall = place is not None and place["building"] == "guildhall" and not place["work_left"]
        return hall or (place is not None and (place["q"], place["r"]) == (0, 0))

    # The ways.

    @cached_property
    def ways(self) -> list[Way]:
        """From the party's hex, or in a hurry from the hex that it is crossing."""
        turn, hurrying = self.turn, self.turn["step"] == "hurrying"
        found = turn["beyond"] if hurrying else turn.get("ways") or turn.get("ahead") or []
        if not found or self.party is None or ("ahead" in turn and self.party["must_camp"]):
            return []
        start = hex_of(turn["destination"] if hurrying else self.party["at"])
        ends = [hexes.neighbour(start, direction) for direction in range(6)]
        best = self._toward([at for at, way in zip(ends, found, strict=True) if way is not None])
        return [
            Way(
                hexes.DIRECTION_NAMES[direction],
                COMPASS[direction],
                at,
                kind,
                self.lore.terrains[kind],
                self.landmark(at),
                None,
                at in best,
                None if hurrying else found[direction],
                list(at) == turn["destination"],
                found[direction] is not None,
            )
            for direction, at in enumerate(ends)
            if (kind := self.chart.terrain(at)) is not None
        ]

    def _toward(self, open_ways: list[Hex]) -> list[Hex]:
        aim = self.errand.at
        if aim is None or aim == self.focus or self.errand.chore or not open_ways:
            return []
        walks: dict[Hex, int] = {}
        for at in sorted(open_ways, key=lambda at: hexes.distance(at, aim)):
            if not walks or hexes.distance(at, aim) < min(walks.values()):
                walks[at] = _walk(at, aim, self._toll) + (self._toll(at) or 1) * (at != aim)
        return [at for at, length in walks.items() if length == min(walks.values())]

    def _toll(self, at: Hex) -> int | None:
        """What crossing a hex is worth in steps, or None if it is known to be blocked."""
        assert self.party is not None
        if self.chart.terrain(at) is not None and not self.can_enter(self.party, at):
            return None
        site, crisis = self.chart.sites.get(at), self.crisis
        if (crisis and hex_of(crisis["at"]) == at) or self.must_arbitrate(at):
            return 4
        return 2 if site and site["wakes"] is not None and self.lore.sites[site["site"]].foe else 1

    def must_arbitrate(self, at: Hex) -> bool:
        site = self.chart.sites.get(at)
        return site is not None and site["dispute"] == "adjourned"

    @property
    def crisis(self) -> shapes.Crisis | None:
        return self.view["campaign"]["crisis"] if self.view["campaign"] else None

    def landmark(self, at: Hex) -> str | None:
        if (crisis := self.crisis) and hex_of(crisis["at"]) == at:
            return self.lore.foes[crisis["foe"]].name
        return super().landmark(at)

    def pace(self) -> str:
        """The pick of the pace that serves the errand."""
        picks = [x["pick"] for x in self.choices("march", "camp")]
        return next((x for x in (f"camp-{self.errand.chore}", *picks) if x in picks), "")


def _walk(start: Hex, end: Hex, toll: Callable[[Hex], int | None]) -> int:
    """The least that a walk from one hex to another is worth, by A*."""
    frontier = [(hexes.distance(start, end), 0, start)]
    seen: set[Hex] = set()
    while frontier and len(seen) < _PATIENCE:
        least, back, at = heappop(frontier)
        if at == end:
            return least
        if at not in seen:
            seen.add(at)
            for onward in (hexes.neighbour(at, direction) for direction in range(6)):
                if onward not in seen and (step := 1 if onward == end else toll(onward)):
                    spent = step - back  # Negated in the heap, so that the furthest on comes first.
                    heappush(frontier, (spent + hexes.distance(onward, end), -spent, onward))
    return _PATIENCE + hexes.distance(start, end)
