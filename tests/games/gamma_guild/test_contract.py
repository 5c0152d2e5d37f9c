"""Packs drawn at random from the whole vocabulary keep the contract."""

import random

import pytest

import guildhall
from guildhall.core.effects import Amount
from guildhall.core.pack import build_pack
from guildhall.games.gamma_guild.bot import wants
from guildhall.games.gamma_guild.game import GammaGuild
from guildhall.games.gamma_guild.pack.effects import MOST_TRAITS, PERKS, TRAITS
from guildhall.testing import check_game
from tests.games.gamma_guild.position import TYPES, contents, quest
from tests.support import SOAK


def effect(term, rng):
    values = (
        rng.randint(p.least, min(p.most, 3)) if isinstance(p, Amount) else rng.choice(p.choices)
        for p in term.parameters
    )
    return " ".join([term.name, *map(str, values)])


def random_game(seed):
    rng = random.Random(seed)
    quests = [
        quest(
            rng.randint(1, 7),
            rng.choice([None, *TYPES.values()]),
            "; ".join(effect(t, rng) for t in rng.sample([*TRAITS.terms.values()], number)),
        )
        for number in rng.choices(range(MOST_TRAITS + 1), k=12)
    ]
    members = " ".join(f"{type}{level}" for type in "sai" for level in (1, 1, 2, 3, 4))
    cards = contents(quests, members, [effect(term, rng) for term in PERKS.terms.values()])
    for member in cards["members"]:
        member["perk"] = rng.choice(cards["perks"])["name"]
    return guildhall.load(GammaGuild, pack=build_pack(GammaGuild, cards), days=5)


@pytest.mark.parametrize("seed", range(200 if SOAK else 6))
def test_a_random_pack_keeps_the_contract(seed):
    check_game(random_game(seed), seed)


@pytest.mark.parametrize("seed", range(200 if SOAK else 12))
def test_the_bot_sees_no_open_quest_as_met(seed):
    state, rng = random_game(seed).new_state(), guildhall.Rng(seed)
    while not state.is_over():
        if state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(rng))
            continue
        for place, column in enumerate(state.position.columns):
            assert not (column.is_open() and wants.face_up(state.position, place, True).is_met())
        state.apply(rng.choice(state.legal_actions()))
