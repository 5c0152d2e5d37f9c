"""The rulings that differ between revisions. Each is true in the latest."""

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True)
class Rulings:
    def __init__(self, revision: int) -> None:
        second = revision >= 2
        # The further armies' words, the modes and Reinforcements, with their action numbers.
        self.full_game = second
        # The Dancer.
        self.armies_set_the_order = second  # Objects go first, and an HQ with a takeover last.
        self.action_uses_one_side = second
        self.healing_needs_an_action = second
        self.dance = second
        self.breaking_free = second
        self.scopers_reach_objects = second
        # Vegas.
        self.objects_can_be_captured = second
        self.some_nets_yield = second  # To a takeover, or to a net on what the netter lives by.
        self.captives_turn_after_battle = second
        self.rotation_turns_own_units = second
        self.nets_stop_turning = second
        self.snipers_hit_foundations = second
        # The rest.
        self.spies_take_every_benefit = second
        self.nothing_raises_gauss = second
        self.extra_attack_fills_a_gap = second
        self.two_steps_stop_at_a_net = second
        self.each_transport_works_alone = second
        self.terror_bars_all_placing = second
        self.reflection_reaches_one_hex = second
