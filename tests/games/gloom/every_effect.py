"""A deck that uses the whole vocabulary."""

from tests.games.gloom.position import death, event, modifier, response

EVERY_EFFECT = [
    modifier(-10, icon="raven", copies=8),
    modifier(None, -15, icon="coin", forbids="raven", copies=4),
    modifier(None, None, -20, requires="coin", immediate="discard 1; rivals_draw 1", copies=2),
    modifier(-5, immediate="free_death_here", copies=3),
    modifier(-15, immediate="may draw 2 and discard 1 or free_play negative", copies=2),
    modifier(None, -20, immediate="neighbour_discards right 1; skip_draw", copies=2),
    modifier(None, None, -25, immediate="neighbour_takes left 2", copies=2),
    modifier(-30, immediate="discard_down", persistent="hand_size -2; inconsolable"),
    modifier(-20, continuous="discard_on_modifier 1; no_events", copies=2),
    modifier(None, -25, immediate="miss_turn", continuous="cannot_die"),
    modifier(-5, trigger="raven", immediate="discard_hand; draw_up", persistent="late_death"),
    modifier(10, icon="blank", immediate="discard_any; free_play", copies=3),
    modifier(None, 10, immediate="take_from_rivals 1; play_taken", played_on="either", copies=2),
    death(copies=10),
    death(icon="coin", continuous="bonus raven -10; bonus raven/coin -5; bonus coin +5", copies=5),
    death(-10, forbids="coin", immediate="rivals_discard 1; free_play event/death", copies=5),
    event("take_from_rivals 2; play_taken", copies=2),
    event("swap_modifiers", copies=2),
    event("replace_modifier; draw 1", copies=2),
    event("move_death", copies=2),
    event("remove_characters", copies=2),
    event("free_death raven", copies=2),
    event("move_modifier", requires="raven", copies=2),
    event("remove_all_modifiers"),
    response("death", own_turn="revive"),
    response("event", "cancel; may take_from_rivals 1", own_turn="remove_modifier", copies=2),
    response("modifier", "redirect; neighbour_takes right 1", copies=2),
]
