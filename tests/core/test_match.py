"""Keyed chance, undo and records."""

import json
import pickle
from collections import Counter

import pytest
from scipy.stats import chisquare

import guildhall
from guildhall.core.chance import ChanceKey, Dealer
from guildhall.core.errors import RecordError
from guildhall.core.match import Match
from guildhall.core.pack import build_pack
from guildhall.core.record import Record
from guildhall.loading import game_of
from tests.games.gamma_guild.position import contents, quest
from tests.toy import STAND, Bluff


class Urn:
    """As much of a state as a dealer looks at."""

    def __init__(self, key, **weights):
        self.key, self.left = key, dict(enumerate(weights.values()))

    def chance_key(self):
        return self.key

    def chance_weights(self):
        return [(outcome, weight) for outcome, weight in self.left.items() if weight]


def test_every_order_of_a_deck_with_copies_is_equally_likely():
    orders = Counter()
    for secret in range(3000):
        dealer, deck, order = Dealer(secret), Urn(ChanceKey("deck", deck=True), a=2, b=2, c=1), []
        for _ in range(5):
            order.append(dealer.deal(deck))
            deck.left[order[-1]] -= 1
        orders[tuple(order)] += 1
    assert len(orders) == 30
    assert chisquare(list(orders.values())).pvalue > 0.01


def test_a_die_rolled_again_under_one_key_follows_its_weights():
    dealer, die = Dealer(1), Urn(ChanceKey("die"), a=1, b=2, c=3)
    rolls = Counter(dealer.deal(die) for _ in range(6000))
    assert chisquare([rolls[face] for face in range(3)], [1000, 2000, 3000]).pvalue > 0.01


def test_a_roll_does_not_depend_on_rolls_under_other_keys():
    forage, other = Urn(ChanceKey("forage"), a=500, b=500), Urn(ChanceKey("fight"), a=1, b=1)
    quiet, busy = Dealer("s"), Dealer("s")
    for _ in range(30):
        busy.deal(other)
        assert busy.deal(forage) == quiet.deal(forage)


def guild(level=30, perk="lower_quest 1"):
    kind = type(guildhall.load("gamma-guild"))
    pack = build_pack(kind, contents([quest(level)] * 12, "s1 " * 9, [perk]))
    match = Match(guildhall.load(kind, pack=pack), 1)
    match.deal()
    return match


def test_undo_goes_back_move_by_move_to_the_last_revealed_card():
    match = guild()
    start = match.state.view(0)
    for _ in range(3):
        match.play(match.state.legal_actions()[0])
    for _ in range(3):
        match.undo(0)
    assert match.state.view(0) == start
    with pytest.raises(guildhall.IllegalAction, match="Nothing to undo"):
        match.undo(0)


def test_a_move_that_turned_a_card_up_cannot_be_undone():
    match = guild(level=1)
    match.play(match.state.legal_actions()[0])
    match.deal()
    with pytest.raises(guildhall.IllegalAction, match="Nothing to undo"):
        match.undo(0)


def test_undo_takes_back_all_the_steps_of_one_move():
    match = guild(perk="change_type")
    start = match.state.view(0)
    for _ in ("perk", "member", "type"):
        match.play(match.state.legal_actions()[-1])
    match.undo(0)
    assert match.state.view(0) == start


def test_another_seats_move_cannot_be_undone():
    match = Match(guildhall.load(Bluff, players=3), 1)
    match.deal()
    match.play(STAND)
    match.play(STAND)
    with pytest.raises(guildhall.IllegalAction, match="Nothing to undo"):
        match.undo(0)


def test_notes_and_table_events_survive_in_a_record():
    match = guild()
    match.play(match.state.legal_actions()[0], note="<b>é\x1b\n")
    match.table_event("resign", 0)
    record = Record.from_json(match.record().to_json().encode())
    again = Match.resume(game_of(record), record.entries)
    assert (again.steps[-2].entry.note, again.state.returns()) == ("<b>é\x1b\n", [-1])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: r.update(format=2), "format version 2.*up to version 1"),
        (lambda r: r.update(revision=9), "up to revision 2, not revision 9"),
        (lambda r: r.update(game="gamma-gild"), "Did you mean 'gamma-guild'"),
        (lambda r: r.update(options={"days": []}), "Option days"),
        (lambda r: r.pop("format"), "no format version"),
        (lambda r: r.pop("players"), "damaged at 'players'"),
        (lambda r: r["pack"]["quests"][2].update(level=-1), "quests, entry 3, column level"),
        (lambda r: r["entries"][2].update(move="turn up Nothing"), "move 3, 'turn up Nothing'"),
        (lambda r: r["entries"][2].update(by=0), "move 3.*not the turn of seat 0"),
        (lambda r: r["entries"][2].update(by="Chance"), 'move 3, where "by" is a seat'),
        (lambda r: r["entries"][4].pop("move"), "move 5"),
        (lambda r: r["entries"].append({"by": 0, "move": "end day"}), "move 10.*Every member"),
        (lambda r: r["entries"].append({"by": 2**70, "event": "resign"}), "move 10.*no seat"),
    ],
)
def test_a_damaged_or_newer_record_names_the_move_or_the_version(damage, message):
    data = json.loads(guild().record().to_json())
    damage(data)
    with pytest.raises(RecordError, match=message):
        reopen(json.dumps(data))


@pytest.mark.parametrize("text", [b"", b"\xff\xfe\x00", b"[" * 100_000, b"[]", b'{"format": 1, '])
def test_what_is_not_a_record_is_refused(text):
    with pytest.raises(RecordError):
        reopen(text)


def reopen(text):
    record = Record.from_json(text)
    return Match.resume(game_of(record), record.entries)


def test_dice_of_past_days_are_forgotten_and_roll_the_same():
    def rolls(dealer, dated):
        for day in range(300):
            for name in (f"forage, day {day}", "rumour", f"forage, day {day}"):
                key = ChanceKey(name, day=day if dated and "day" in name else None)
                yield dealer.deal(Urn(key, one=1, two=1, three=1))

    forgetful, keeper = Dealer(1), Dealer(1)

    assert list(rolls(forgetful, dated=True)) == list(rolls(keeper, dated=False))
    assert len(pickle.dumps(forgetful)) < 400 < len(pickle.dumps(keeper))
