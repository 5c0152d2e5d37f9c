"""The rules text of a word, where it depends on the kind of tile or on the revision."""

from guildhall.core.effects import Effect

_OWN_REVIVAL = "Revival: once, after a battle destroys it, it may be placed again."
_FIRST_TEXTS = {
    "extra_attack": "Linked friends attack once more, in the phase after their last.",
    "scoper": "Linked enemy Modules serve this side instead of their own.",
    "takeover": "A linked enemy other than an HQ or Object fights for this side, which may turn it "
    "on gaining it.",
    "healing": "In its phase, heals a linked friend by {}.",
    "spy": "Spy: also takes the strength and Initiative bonuses of enemy links.",
    "gauss": "Gauss: its shot wounds every enemy in the line.",
    "rotation": "Turn any unit but the enemy HQ.",
    "action": "One of your un-netted Objects strikes and heals at once.",
    "terror": "The opponent may place no unit next turn.",
    "implant_rotate_enemy": "Implant: before your discard, pay {} in Gambles to turn an enemy "
    "other than an HQ.",
    "reflection": "Reflection: turns an attack on this side back on the attacker.",
}


def rules_text(effect: Effect, kind: str, full_game: bool) -> str:
    """What a word means on a kind of tile, today or in revision 1."""
    if effect.name == "revival" and kind != "hq":
        return _OWN_REVIVAL
    if not full_game and effect.name in _FIRST_TEXTS:
        return _FIRST_TEXTS[effect.name].format(*effect.values)
    return effect.text()
