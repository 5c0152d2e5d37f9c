"""What happened, in sentences. None names a passer, or tells others of a card in a hand."""

from collections.abc import Iterator

from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import count, listed, signed
from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of, story_line
from guildhall.games.gloom.pack.sheets import Death
from guildhall.games.gloom.rules import course, facts, tables, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.text import offers

_ENDINGS = {
    tables.FAMILY_GONE: "A family has died out.",
    tables.NOTHING_CAN_CHANGE: "No card can change anything now, so the table is scored.",
    tables.OUT_OF_ROUNDS: f"After {tables.MOST_ROUNDS} rounds, the table is scored as it stands.",
}
_PASSES = {
    tasks.PLAY_TAKEN: "keeps the rest",
    tasks.REPLACE: "has no modifier that fits",
    tasks.DISCARD_ANY: "stops discarding",
    tasks.CHOOSE: "declines the choice",
}
_PENALTIES = {
    (tasks.MISS_TURN, False): "will miss a turn",
    (tasks.MISS_TURN, True): "misses this turn",
    (tasks.SKIP_DRAW, False): "will skip a draw",
    (tasks.SKIP_DRAW, True): "skips the draw",
}


def play_and_tell(catalogue: Catalogue, position: Position, action: int) -> list[Event]:
    happened: list[object] = []
    position.facts = happened
    try:
        course.play(position, action)
    finally:
        position.facts = None
    return [event for fact in happened for event in _events(catalogue, fact)]


def _events(catalogue: Catalogue, fact: object) -> Iterator[Event]:
    match fact:
        case facts.ChangedHands(giver, taker, card):
            yield _deed(taker, sentence("takes a card from {}", who(giver)), "take")
            for seat in (giver, taker):
                yield Event(f"The card taken is {catalogue.title(card)}.", "taken", only_for=seat)
        case _:
            told = _of_a_seat(catalogue, fact) or _of_the_table(catalogue, fact)
            assert told, fact
            yield told


def _deed(seat: int, words: str, kind: str, **data: object) -> Event:
    return Event(sentence("{} {}.", who(seat), words), kind, seat, data=data)


def _of_a_seat(catalogue: Catalogue, fact: object) -> Event | None:
    match fact:
        case facts.Played():
            return _played(catalogue, fact)
        case facts.Drew(seat, cards):
            words = f"draws {count(cards, 'card')}" if cards else "finds no card to draw"
            return _deed(seat, words, "draw")
        case facts.Discarded(seat, cards, whole_hand, at_random):
            titles = listed([catalogue.title(card) for card in cards])
            words = f"discards {'their hand: ' * whole_hand}{titles}{', at random' * at_random}"
            return _deed(seat, words, "discard")
        case facts.Passed(seat, task):
            return _deed(seat, _passing(task), "pass")
        case facts.Chose(seat, task, option):
            words = offers.options(catalogue, task)[option]
            if tasks.kind(task) == tasks.CHOOSE:  # The card's words are addressed to its owner.
                words = words.replace("your ", "their ")
            return _deed(seat, sentence("chooses to {}", words), "choice")
        case facts.SavedPlay(offer):
            words = f"saves a free play for their own turn: {offers.free_play(catalogue, offer)}"
            return _deed(tasks.seat(offer), words, "save")
        case facts.Penalised(seat, kind, served):
            return _deed(seat, _PENALTIES[kind, served], "miss")
        case facts.ChoseFamily(seat, family):
            return _deed(seat, f"takes charge of {catalogue.family_name(family)}", "family")
        case facts.SetAside(seat, character, joins):
            fate = ", who joins the misfits" if joins else ""
            return _deed(seat, f"sets aside {catalogue.name(character)}{fate}", "aside")
        case facts.PickedUp(seat, card, off):
            words = f"takes {catalogue.title(card)} into their hand. {_standing(catalogue, off)}"
            return _deed(seat, words, "remove", character=catalogue.name(off.character))
        case facts.Moved(seat, card, off, on):
            words = f"moves {catalogue.title(card)} to {catalogue.name(on.character)}. "
            if isinstance(catalogue.cards[card], Death):
                words += f"{_standing(catalogue, off)}, and alive. {_at_rest(catalogue, on)}"
            else:
                words += f"{_standing(catalogue, off)}, and {_standing(catalogue, on)}"
            return _deed(seat, words, "move", **_arrival(catalogue, card, on.character))
    return None


def _of_the_table(catalogue: Catalogue, fact: object) -> Event | None:
    match fact:
        case facts.Laid(card, on):
            data = {"character": catalogue.name(on.character), "worth": on.worth}
            if isinstance(catalogue.cards[card], Death):
                return Event(f"{_at_rest(catalogue, on)}.", "death", data=data)
            return Event(f"{_standing(catalogue, on)}.", "worth", data=data)
        case facts.BeganRound(number):
            return Event(f"Round {number}", "heading")
        case facts.Reshuffled():
            return Event("The discards are shuffled into a new deck.", "shuffle")
        case facts.Cancelled(card, depth):
            return Event(f"{catalogue.title(card)} is cancelled.", "cancel", data={"depth": depth})
        case facts.Redirected(card, character):
            text = f"{catalogue.title(card)} turns on {catalogue.name(character)}."
            return Event(text, "redirect", data=_arrival(catalogue, card, character))
        case facts.Removed(card, off):
            alive = ", and alive" if isinstance(catalogue.cards[card], Death) else ""
            text = f"{catalogue.title(card)} is discarded. {_standing(catalogue, off)}{alive}."
            return Event(text, "remove", data={"character": catalogue.name(off.character)})
        case facts.Swapped(card, on):
            goes = f"{catalogue.title(card)} goes to {catalogue.name(on.character)}"
            text = f"{goes}, who is at {signed(on.worth)}."
            return Event(text, "move", data=_arrival(catalogue, card, on.character))
        case facts.LeftTheGame(character, owner, cards):
            name, titles = catalogue.name(character), listed([catalogue.title(c) for c in cards])
            text = f"{name} leaves the game." + (f" Discarded: {titles}." if cards else "")
            return Event(text, "removal", data={"character": name, "owner": owner})
        case facts.Ended(ending, families, scores):
            pairs = zip(map(catalogue.family_name, families), map(signed, scores), strict=True)
            totals = listed([f"{family} {score}" for family, score in pairs])
            return Event(f"{_ENDINGS[ending]} The dead total: {totals}.", "end")
    return None


def _played(catalogue: Catalogue, fact: facts.Played) -> Event:
    row, names = catalogue.cards[fact.card], [catalogue.name(one) for one in fact.characters]
    character = next(iter(names), None)
    verb = "responds with" if fact.moment == tasks.PENDING else "plays"
    where = f" on {listed(names)}" if names else ""
    free = ", for free" if tasks.is_free_play(fact.moment) else ""
    data = {
        "type": kind_of(row),
        "character": character,
        "depth": fact.depth,
        "story": story_line(row, character),
    }
    text = sentence("{} {} {}{}{}.", who(fact.seat), verb, catalogue.title(fact.card), where, free)
    return Event(text, "play", fact.seat, row.name, data)


def _passing(task: int) -> str:
    kind = tasks.kind(task)
    if tasks.asks_a_neighbour(kind):
        return sentence("spares {}", who(tasks.seat(task)))
    return _PASSES.get(kind, "declines the free play" if tasks.is_free_play(kind) else "passes")


def _standing(catalogue: Catalogue, standing: facts.Standing) -> str:
    return f"{catalogue.name(standing.character)} is at {signed(standing.worth)}"


def _at_rest(catalogue: Catalogue, standing: facts.Standing) -> str:
    return f"{catalogue.name(standing.character)} is laid to rest at {signed(standing.worth)}"


def _arrival(catalogue: Catalogue, card: int, character: int) -> dict[str, str]:
    row = catalogue.cards[card]
    return {"title": row.name, "type": kind_of(row), "character": catalogue.name(character)}
