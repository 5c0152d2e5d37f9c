"""The turn order: dawn, the draw, sending members, dusk, and the end of the game."""

from mypy_extensions import i64

from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.gamma_guild.rules import facts, mission, quests, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position


def advance(position: Position) -> None:
    """Run the game on until chance or the player must act."""
    if position.unchecked and position.turning_up == t.NONE:
        quests.complete_those_met(position)
    if position.is_won():
        _finish(position)
    elif position.turning_up != t.NONE or position.awaits_first_perk:
        position.acting = CHANCE
    else:
        if position.dawning:
            _dawn(position)
        if position.to_draw > 0 and position.guild.counts[t.DECK] == 0:
            _reshuffle(position)
        if mission.is_complete(position):
            position.asking = t.ASK_KEEP
        position.acting = CHANCE if position.to_draw > 0 else t.PLAYER


def _dawn(position: Position) -> None:
    position.dawning = False
    position.to_draw = traits.daily_draw(position)
    if position.facts is not None:
        position.facts.append(facts.Dawned(position.day))
    for place in range(i64(t.COLUMNS)):
        if quests.is_jammed(position, place):
            quests.give_up(position, place)


def draw_first_perk(position: Position, card: i64) -> None:
    position.awaits_first_perk = False
    position.guild.put(card, t.HELD_AS_PERK)
    if position.facts is not None:
        position.facts.append(facts.FirstPerkDrawn(card))


def draw(position: Position, card: i64) -> None:
    guild = position.guild
    position.to_draw -= 1
    guild.put(card, t.HAND)
    if position.facts is not None and (position.to_draw == 0 or guild.left_to_draw() == 0):
        position.facts.append(facts.DrawEnded([guild.member(c) for c in guild.cards_at(t.HAND)]))


def _reshuffle(position: Position) -> None:
    rested = position.guild.counts[t.EXHAUSTED]
    if position.facts is not None:
        position.facts.append(facts.DeckRanOut(rested))
    if rested == 0:
        position.to_draw = 0
    else:
        position.guild.put_all(t.EXHAUSTED, t.DECK)
        position.shuffles += 1


def refuses_send(position: Position, card: i64, place: i64) -> i64:
    if position.guild.where[card] != t.HAND:
        return t.NOT_IN_HAND
    return traits.refuses(position, place, card)


def send(position: Position, card: i64, place: i64) -> None:
    position.guild.put(card, place)
    position.unchecked = place != t.MISSION and quests.is_met(position, place)
    if position.facts is not None:
        position.facts.append(facts.Sent(position.guild.member(card), position.quest_at(place)))


def refuses_end(position: Position) -> i64:
    return t.ALLOWED if position.guild.counts[t.HAND] == 0 else t.HAND_NOT_EMPTY


def end_day(position: Position) -> None:
    if position.day == position.setup.days:
        _finish(position)
        return
    position.day += 1
    position.lowered_today = 0
    for column in position.columns:
        column.end_silence()
    position.dawning = True
    position.unchecked = True
    advance(position)


def _finish(position: Position) -> None:
    position.acting = GAME_OVER
    if position.facts is not None:
        position.facts.append(facts.Ended(position.day, t.QUESTS - position.completed))
