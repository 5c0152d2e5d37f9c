"""Sorts a game's cards into decks, by their backs, and picks those that were asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from xml.etree import ElementTree

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Card, Game
from guildhall.drawing import draw_face
from guildhall.drawing.text import MARKS
from guildhall.packs.cells import tidy
from guildhall.packs.printing.options import PrintOptions
from guildhall.packs.schema import folded

MOST_CARDS = 2000


@dataclass(frozen=True)
class Chosen:
    card: Card
    deck: str

    @property
    def label(self) -> str:
        """Tells it from a card of the same name in another deck."""
        return f"{self.deck}/{self.card.name}"


def in_decks(game: Game) -> list[Chosen]:
    """Every card that has copies. A deck is called by what its backs say, or else by its fronts."""
    cards = plain = game.cards()
    if game.pack.picture_names():  # One may cover the words on a back.
        plain = type(game)(game.pack.showing(()), game.players, game.options, game.revision).cards()
    return [
        Chosen(card, _title(game, drawn) or _kind(card))
        for card, drawn in zip(cards, plain if len(plain) == len(cards) else cards, strict=True)
        if card.copies
    ]


def choose(game: Game, options: PrintOptions, unlike: Game | None) -> list[Chosen]:
    cards = in_decks(game)
    if options.transparency and not any(one.card.transparent for one in cards):
        raise GuildhallError(f"{game.title} has no see-through cards to print on film.")
    if options.cards:
        cards = _named(cards, options.cards)
    if unlike:
        old = unlike.cards()
        cards = [one for one in cards if one.card not in old]
    if not cards:
        among = " among those chosen" if options.cards else ""
        raise GuildhallError(
            f"{game.title} has no {'changed ' if unlike else ''}cards to print{among}."
        )
    if (total := copies_of(cards)) > MOST_CARDS:
        raise GuildhallError(
            f"One export holds {MOST_CARDS} cards at most, and there are {total}. Choose fewer."
        )
    return [
        replace(one, card=replace(one.card, back=None))
        if not options.backs or (options.transparency and one.card.transparent)
        else one
        for one in cards
    ]


def copies_of(cards: Sequence[Chosen]) -> int:
    return sum(one.card.copies for one in cards)


def _named(cards: Sequence[Chosen], wishes: Sequence[str]) -> list[Chosen]:
    known: dict[str, list[int]] = {}
    for place, one in enumerate(cards):
        for name in (one.card.name, one.label, one.deck):
            known.setdefault(_folded(name), []).append(place)
    places: set[int] = set()
    for wish in dict.fromkeys(wishes):
        names = [_folded(wish)]
        if names[0] not in known:
            pattern = names[0].replace("[", "[[]").replace("?", "[?]")
            names = [name for name in known if fnmatchcase(name, pattern)]
        if not names:
            choices = dict.fromkeys([*(c.deck for c in cards), *(c.card.name for c in cards)])
            raise GuildhallError(
                f"No card to print is called {wish[:60]!r}. {suggest(wish, choices)}"
            )
        places.update(place for name in names for place in known[name])
    return [cards[place] for place in sorted(places)]


def _folded(name: str) -> str:
    return folded(tidy(name))


def _title(game: Game, card: Card) -> str:
    """The first words on its back, unless that is a second face, drawn for this card alone."""
    if not card.back or card.back.data.get("name") == card.name:
        return ""
    back = ElementTree.fromstring(draw_face(type(game), card.back))
    texts = (part for part in back.iter() if part.tag.rpartition("}")[2] == "text")
    said = (" ".join("".join(text.itertext()).translate(MARKS).split()) for text in texts)
    title = next((words for words in said if any(map(str.isalpha, words))), "")
    return "" if f" {card.name} " in f" {title} " else title


def _kind(card: Card) -> str:
    return card.front.template.rpartition("/")[2].partition(".")[0].capitalize()
