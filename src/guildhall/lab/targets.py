"""What `lab tune` aims at, typed as `60%`, `length=80` or `War Drum/effect=+5`."""

import re
from dataclasses import dataclass

from guildhall.core.effects import plain_minus
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game
from guildhall.core.text import listed
from guildhall.lab import measures as m
from guildhall.lab.card_effects import card_figures
from guildhall.lab.estimates import Mean, Rate
from guildhall.lab.runner import Results, Runner
from guildhall.lab.staples import find_staples, staple_effects
from guildhall.lab.study import Figure
from guildhall.lab.uses import CardNames, PackRow, label
from guildhall.packs.schema import loosely

_EFFECT, _USE = "effect", "use"
_NUMBER = re.compile(r"([+-]?)([0-9]{0,9}\.?[0-9]{1,9}) ?(%|points?|)")


class Unmeasured(GuildhallError):
    """These games cannot show it, though another setting's may."""


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    card: PackRow = ()

    @classmethod
    def parse(cls, game: Game, text: str) -> "Target":
        """`60%` is the win rate, or the first seat's. Others are named."""
        name, _, number = (part.strip() for part in text.rpartition("="))
        card, _, asked = (part.strip() for part in name.rpartition("/"))
        if loosely(name) in ("", loosely(m.WIN_RATE)):
            name = m.WIN_RATE if game.cooperative else m.seat_name(0)
        if match := _NUMBER.fullmatch(plain_minus(number).lower()):
            sign, size, unit = match[1], float(match[2]), match[3]
            share = size / 100 if unit else size
            if card and loosely(asked) == _EFFECT:
                if size <= 100:
                    return cls(_EFFECT, float(sign + match[2]) / 100, _row(game, card))
            elif loosely(name) == m.LENGTH:
                if size > 0 and not (sign or unit):
                    return cls(m.LENGTH, size)
            elif share <= 1 and not sign:
                is_use = card and loosely(asked) == _USE
                return cls(_USE, share, _row(game, card)) if is_use else cls(name, share)
        raise GuildhallError(
            f"{text[:80]!r} is not a target. Write one like 60%, seat2=50%, length=80, "
            "CARD/use=30% or CARD/effect=+5."
        )

    @property
    def name(self) -> str:
        return "/".join((*self.card, self.measure))

    @property
    def title(self) -> str:
        if not self.card:
            return m.title(self.measure)
        what = "the effect on winning of" if self.measure == _EFFECT else "the share of games with"
        return f"{what} {label(self.card)}"

    def measured(self, runner: Runner, game: Game, results: Results) -> Figure:
        if not self.card:
            return self._of_the_game(game, results)
        if self.measure == _EFFECT:
            return self._effect(runner, game, results)
        names, used = CardNames(game.pack), Rate()
        for result in results:
            used.add(self.card in names.users(result.uses, result.sides))
        return Figure(used.estimate(), "rate")

    def miss(self, figure: Figure) -> float:
        gap = abs(figure.estimate.value - self.value)
        return gap / self.value if self.measure == m.LENGTH else gap

    def __str__(self) -> str:
        if self.card and self.measure == _EFFECT:
            return f"{100 * self.value:+g} points"
        return f"{self.value:g}" if self.measure == m.LENGTH else f"{100 * self.value:g}%"

    def _of_the_game(self, game: Game, results: Results) -> Figure:
        tally = Mean() if self.measure == m.LENGTH else Rate()
        known = set()
        for result in results:
            for name, value in m.measures(game, result).items():
                known.add(name)
                if loosely(name) == loosely(self.measure):
                    tally.add(value)
        if not tally.count:
            raise GuildhallError(
                f"The games have no {self.measure[:40]!r} to measure. "
                f"{suggest(self.measure, sorted(known))}"
            )
        return Figure(tally.estimate(), "number" if self.measure == m.LENGTH else "rate")

    def _effect(self, runner: Runner, game: Game, results: Results) -> Figure:
        """As a report measures it. A card with several ways of use is judged by the commonest."""
        if staple := find_staples(game, results, results.games, only=self.card):
            effect = staple_effects(runner, staple, results, 1).get(self.card)
        else:
            ways, _ = card_figures(game.pack, results, results.games, only=[self.card])
            effect = max(ways, key=lambda way: way.used.value).effect if ways else None
        if effect is None:
            raise Unmeasured(
                f"{label(self.card)} was used too seldom in {results.games} games to measure its "
                "effect. Give more --games, or aim at its use."
            )
        return Figure(effect, "rate change")


def _row(game: Game, typed: str) -> PackRow:
    """The card that `War Drum`, `moloch/Medic` or `perks/War Drum` names."""
    rows = CardNames(game.pack).rows()
    spellings = {row: ["/".join(row[start:]) for start in range(len(row))] for row in rows}
    found = [row for row in rows if loosely(typed) in map(loosely, spellings[row])]
    if not found:
        guess = suggest(typed.rpartition("/")[2], list(dict.fromkeys(row[-1] for row in rows)))
        raise GuildhallError(f"There is no card {typed[:60]!r} to aim at. {guess}")
    if found[1:]:
        choices = listed([spellings[row][0] for row in found], "or")
        raise GuildhallError(f"Several cards are called {typed[:60]!r}. Write {choices}.")
    return found[0]
