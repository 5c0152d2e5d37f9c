"""The house rules' numbers, by the names that the sheet `numbers` gives them, with their bounds."""

from guildhall.games.hexcrawl.rules.limits import MOST_OFFERS, MOST_REPUTATION, MOST_STALL_LOTS

BOUNDS = {
    "hurry_stamina": (0, 10),
    "camp_risk": (0, 6),
    "steering": (0, 99),
    "rest_health": (0, 20),
    "rest_stamina": (0, 20),
    "rest_will": (0, 20),
    "gather_amount": (0, 20),
    "gather_days": (1, 999),
    "town_days": (1, 999),
    "home_activities": (0, 12),
    "town_activities": (0, 12),
    "offers": (0, MOST_OFFERS),
    "lots": (0, MOST_STALL_LOTS),
    "stranger_roll": (1, 7),
    "information_worth": (0, 999),
    "support_here": (0, 10),
    "support_near": (0, 10),
    "support_most": (0, 20),
    "support_pp": (0, 20),
    "purse": (0, 1000),
    "tellings": (0, 60),
    "spread_scouting": (0, 10),
    "spread_combat": (0, 10),
    "spread_reputation": (0, 5),
    "common_fame": (0, MOST_REPUTATION),
    "false_rumour": (0, 6),
    "accord_roll": (2, 36),
    "impasse_roll": (2, 36),
    "impasse_days": (1, 999),
    "accord_pp": (0, 20),
    "pieces_apart": (0, 20),
    "fierce_impact": (0, 10),
    "hardy_health": (0, 50),
    "coal_days": (1, 999),
    "crisis_days": (1, 999),
    "shut_days": (1, 999),
}


def field_of(name: str) -> str:
    """The field of `House` for a name as it is typed, such as "Hurry stamina"."""
    return "_".join(name.casefold().replace("-", " ").replace("_", " ").split())
