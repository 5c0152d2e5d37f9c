"""The standard pack, and what a designer's pack is told."""

from collections import Counter
from itertools import combinations
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guildhall
from guildhall.core.errors import PackError
from guildhall.core.pack import build_pack
from guildhall.drawing import draw_face
from guildhall.games.gamma_guild.bot.prices import prices_for
from guildhall.games.gamma_guild.game import GammaGuild
from guildhall.games.gamma_guild.pack.effects import PERKS, TRAITS
from guildhall.games.gamma_guild.pack.feasibility import can_complete
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow
from tests.games.gamma_guild.position import TYPES, Position, contents, quest

STANDARD = guildhall.load("gamma-guild")


def test_the_standard_pack_has_the_two_printed_quests_among_24():
    quests = {row.name: (row.level, row.lead, row.trait) for row in STANDARD.pack.rows(QuestRow)}
    assert len(quests) == 24
    assert quests["Bounty Hunt"] == (8, "agility", "ban_perks")
    assert quests["Undead Uprising"] == (7, "intelligence", "adjacent_level +2")


def test_mirror_masquerade_costs_about_what_its_peers_do_since_revision_2():
    def gap(game):
        costs = prices_for(game.setup).face_down
        names = [quest.name for quest in game.setup.quests]
        return costs[names.index("Mirror Masquerade")] - median(costs)

    assert gap(guildhall.load("gamma-guild", revision=1)) < -1
    assert abs(gap(STANDARD)) < 0.3


def test_the_standard_pack_uses_every_trait_and_perk():
    pack = STANDARD.pack
    assert {t.name for row in pack.rows(QuestRow) for t in TRAITS.parse(row.trait)} == {
        *TRAITS.terms
    }
    assert {row.effect.split()[0] for row in pack.rows(PerkRow)} == set(PERKS.terms)
    assert list(GammaGuild.check_pack(pack)) == []


def test_the_guild_has_three_equal_types_and_two_of_each_perk():
    members = STANDARD.pack.rows(MemberRow)
    for type in TYPES.values():
        assert sorted(row.level for row in members if row.type == type) == [1, 1, 1, 2, 2, 3, 3, 4]
    assert list(Counter(row.perk for row in members).values()) == [2] * 12


def test_a_traits_text_has_a_true_minus():
    assert TRAITS.text("adjacent_level -1") == "Adjacent quests get −1 to their level."
    assert TRAITS.text("other_levels +2") == "Every other quest gets +2 to its level."


def test_every_standard_card_has_a_line_of_its_own_and_shows_it():
    lines = [row.flavour for rows in STANDARD.pack.sheets.values() for row in rows]
    assert len(set(filter(None, lines))) == 60
    faces = [face for card in STANDARD.cards() for face in (card.front, card.back)]
    printed = " ".join(draw_face(GammaGuild, face).striptags() for face in faces)
    assert [line for line in lines if line not in printed] == []


def test_the_longest_traits_fit_on_one_card_with_flavour():
    cards = contents([quest(5, trait="exact_total; max_members 3; ban_perks; ban_type agility")])
    cards["quests"][0]["flavour"] = "Nobody has come back from it, or not with both boots."
    card = guildhall.load(GammaGuild, pack=build_pack(GammaGuild, cards)).cards()[0]
    assert "data-overflow" not in draw_face(GammaGuild, card.front)


def test_every_standard_card_fits_its_text():
    for card in STANDARD.cards():
        for face in (card.front, card.back):
            assert "data-overflow" not in draw_face(GammaGuild, face), card.name


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (contents([quest(5, trait="adjacent_levl +2")]), "Did you mean 'adjacent_level'"),
        (contents([quest(5, trait="adjacent_level")]), "adjacent_level <-5 to \\+5>"),
        (contents([quest(trait="ban_perks")]), "column level: A quest with no level needs"),
        (contents([quest(trait="one_of_each; exact_total")]), "with exact_total needs a level"),
        (contents([quest(5, trait="min_members 2; min_members 3")]), "has min_members twice"),
        (
            contents([quest(5, trait="ban_type agility; ban_type agility")]),
            "ban_type agility twice",
        ),
        (contents([quest(5, trait="one_of_each;" * 5)]), "holds 5 effects; the limit is 4"),
        (contents(members="s1 s2"), "takes 5 to 60 cards, and there are 2"),
        (contents(perks=["draw_members 3"]), "from 1 to 2"),
        (contents() | {"quests": []}, "The grid takes 12 quests"),
        (contents() | {"perks": []}, "column perk: There is no perk 'P0'"),
    ],
)
def test_a_bad_pack_is_told_the_cause_and_the_place(cards, message):
    with pytest.raises(PackError, match=message):
        build_pack(GammaGuild, cards)


def test_copies_of_a_member_get_names_of_their_own():
    cards = contents(members="s1")
    cards["members"][0]["copies"] = 5
    state = guildhall.load(GammaGuild, pack=build_pack(GammaGuild, cards)).new_state()
    assert [card["name"] for card in state.view(0)["deck"]] == [
        "s1",
        "s1 2",
        "s1 3",
        "s1 4",
        "s1 5",
    ]


@given(
    members=st.lists(st.sampled_from(["s1", "s3", "a2", "a4", "i1", "i4"]), min_size=4, max_size=4),
    level=st.integers(1, 13),
    lead=st.sampled_from([None, "strength", "agility"]),
    traits=st.lists(
        st.sampled_from(
            [
                "exact_total",
                "max_members 2",
                "min_members 3",
                "one_of_each",
                "ban_type agility",
                "member_max_level 2",
                "member_min_level 3",
                "weaken_here strength 2",
                "same_level 2",
            ]
        ),
        min_size=1,
        max_size=3,
        unique=True,
    ),
)
def test_the_warning_of_an_impossible_quest_agrees_with_trying_every_group(
    members, level, lead, traits
):
    asked, hand = quest(level, lead, "; ".join(traits)), " ".join(members)

    def completes(group):
        game = Position(asked, members=hand, spare=0)
        try:
            for name in group:
                if game.play(f"{name}>A").completed:
                    return True
        except guildhall.IllegalAction:
            pass
        return False

    names = Position(asked, members=hand, spare=0).names("hand")
    possible = any(completes(group) for n in range(1, 5) for group in combinations(names, n))
    deck = [MemberRow(**row) for row in contents(members=hand)["members"]]
    assert can_complete(QuestRow(name="Q", **asked), deck) == possible


def test_an_impossible_quest_is_a_warning_not_an_error():
    pack = build_pack(GammaGuild, contents([quest(2, "agility")] + [quest(1)] * 11))
    assert [(problem.row, problem.warning) for problem in GammaGuild.check_pack(pack)] == [
        (0, True)
    ]
