"""The numbers of the house rules. A pack's sheet `numbers` changes them, and says what each is."""

from mypy_extensions import i64, mypyc_attr


@mypyc_attr(serializable=True)
class House:
    def __init__(self) -> None:
        self.hurry_stamina: i64 = 2
        self.camp_risk: i64 = 2
        self.steering: i64 = 99
        self.rest_health: i64 = 2
        self.rest_stamina: i64 = 2
        self.rest_will: i64 = 1
        self.gather_amount: i64 = 2
        self.gather_days: i64 = 10
        self.town_days: i64 = 4
        self.home_activities: i64 = 2
        self.town_activities: i64 = 1
        self.offers: i64 = 6
        self.lots: i64 = 4
        self.stranger_roll: i64 = 5
        self.information_worth: i64 = 10
        self.support_here: i64 = 2
        self.support_near: i64 = 1
        self.support_most: i64 = 4
        self.support_pp: i64 = 1
        self.purse: i64 = 250
        self.tellings: i64 = 6
        self.spread_scouting: i64 = 2
        self.spread_combat: i64 = 1
        self.spread_reputation: i64 = 2
        self.common_fame: i64 = 5
        self.false_rumour: i64 = 1
        self.accord_roll: i64 = 15
        self.impasse_roll: i64 = 8
        self.impasse_days: i64 = 3
        self.accord_pp: i64 = 3
        self.pieces_apart: i64 = 4
        self.fierce_impact: i64 = 2
        self.hardy_health: i64 = 5
        self.coal_days: i64 = 3
        self.crisis_days: i64 = 40
        self.shut_days: i64 = 10
