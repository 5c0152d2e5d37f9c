"""How a seat stood when it used a card."""

import guildhall
from guildhall.core.pack import build_pack
from guildhall.lab.uses import card_uses

CARD = "Was snubbed by the family ghost"


def standing_at_the_first_play(points):
    """The first player is dealt the card, and plays it at once."""
    standard = guildhall.load("gloom")
    contents = standard.pack.contents()
    next(row for row in contents["modifiers"] if row["name"] == CARD)["top"] = points
    game = guildhall.load("gloom", pack=build_pack(type(standard), contents), first="1")
    state, actions = game.new_state(), []
    while True:
        moves = {state.to_text(action): action for action in state.legal_actions()}
        wanted = [text for text in moves if CARD in text] or [min(moves)]
        actions.append(moves[wanted[0]])
        state.apply(actions[-1])
        if uses := [use for use in card_uses(game, actions) if use.card == CARD]:
            return uses[0].standing


def test_a_strong_card_in_a_hidden_hand_is_not_taken_for_a_strong_position():
    assert abs(standing_at_the_first_play(-90) - standing_at_the_first_play(-10)) < 0.1
