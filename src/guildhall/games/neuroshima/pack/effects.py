"""The words that a designer may type on a tile's sides and among its abilities."""

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import tiles

_STRENGTH = (Amount(1, 5),)
_BONUS = (Amount(1, 3),)
_COST = (Amount(0, 18),)


def _wounds(number: int) -> str:
    return count(number, "wound")


def _gambles(number: int) -> str:
    return count(number, "Gamble")


# What passes through links.
_GIFTS = {
    tiles.MELEE: Term("melee_bonus", "Linked friends have +{} melee strength.", _BONUS),
    tiles.RANGED: Term("ranged_bonus", "Linked friends have +{} ranged strength.", _BONUS),
    tiles.INITIATIVE: Term("initiative_bonus", "Linked friends have +{} Initiative.", _BONUS),
    tiles.TOUGHNESS: Term(
        "toughness_bonus", "Linked friends other than an HQ have +{} Toughness.", _BONUS
    ),
    tiles.EXTRA_ATTACK: Term(
        "extra_attack", "Linked friends attack once more, in the phase after their last."
    ),
    tiles.SLOW: Term("slow_enemies", "Linked enemies have −{} Initiative.", _BONUS),
    tiles.MEDIC: Term("medic", "Cancels one whole attack on a linked friend, and is discarded."),
    tiles.SCOPER: Term("scoper", "Linked enemy Modules serve this side instead of their own."),
    tiles.QUARTERMASTER: Term(
        "quartermaster",
        "Once a battle, a linked friend may turn one attack from melee to ranged or back.",
    ),
    tiles.TRANSPORT: Term("transport", "Each linked friend has a free move every turn."),
    tiles.TAKEOVER: Term(
        "takeover",
        "A linked enemy other than an HQ fights for this side, which may turn it on gaining it.",
    ),
    tiles.HEALING: Term(
        "healing", lambda n: f"In its phase, removes {_wounds(n)} from a linked friend.", _STRENGTH
    ),
}

# What a unit does by itself.
_POWERS = {
    tiles.CAPITAL: Term(
        "capital",
        lambda n: f"Capital: gain {_gambles(n)} in a battle in which it destroys an enemy.",
        _BONUS,
    ),
    tiles.EXPLOSIVES: Term(
        "explosives",
        "Explosives: as a battle starts, destroys the enemies on its explosive sides and itself. "
        "It never attacks, and spares an HQ.",
    ),
    tiles.PUSHER: Term("pusher", "Push Back: once a turn, may push an adjacent enemy away."),
    tiles.SABOTAGE: Term(
        "sabotage",
        lambda n: (
            f"Sabotage: when placed, the opponent discards {count(n, 'tile')} from the top "
            "of the deck, but never the last."
        ),
        _BONUS,
    ),
    tiles.CONTRACT: Term(
        "contract",
        "Contract: before each phase in which it would strike, pay Gambles equal to its printed "
        "Initiative or discard it.",
    ),
    tiles.RECONNAISSANCE: Term(
        "reconnaissance",
        "Reconnaissance: when placed, shuffle one of your discarded tiles back into your deck.",
    ),
    tiles.SPY: Term("spy", "Spy: also takes the strength and Initiative bonuses of enemy links."),
    tiles.BOARDING: Term(
        "boarding",
        "Boarding: may be placed on the hex of an un-netted enemy other than an HQ, which is "
        "pushed to an empty neighbour.",
    ),
    tiles.SHARPSHOOTER: Term("sharpshooter", "Sharpshooter: may shoot any enemy in its line."),
    tiles.GAUSS: Term("gauss", "Gauss: its shot wounds every enemy in the line."),
    tiles.EXPLOSION: Term(
        "explosion",
        "Explosion: in place of attacking, may deal 1 wound to every adjacent unit and die.",
    ),
    tiles.MOBILITY: Term("mobility", "Mobility: has a free move every turn."),
    tiles.RECON_CENTER: Term("recon_center", "Each of its side's moves may go one hex further."),
    tiles.OBJECT: Term(
        "object",
        lambda n: (
            "Object: losing it loses the game. It wounds and is wounded by HQs, and takes "
            f"{_wounds(n)} from anything that spares HQs or destroys outright."
        ),
        _STRENGTH,
    ),
    tiles.REVIVAL: Term(
        "revival", "Revival: once, after a battle destroys it, it may be placed again."
    ),
}

_INSTANTS = {
    tiles.BATTLE: Term("battle", "Start a battle, which ends your turn."),
    tiles.MOVE: Term("move", "Move one of your units a hex, turn it, or both."),
    tiles.PUSH_BACK: Term("push_back", "One of your units pushes an adjacent enemy a hex away."),
    tiles.SNIPER: Term(
        "sniper", lambda n: f"Deal {_wounds(n)} to an enemy other than an HQ.", _STRENGTH
    ),
    tiles.GRENADE: Term("grenade", "Destroy an enemy next to your un-netted HQ, but not an HQ."),
    tiles.AIR_STRIKE: Term(
        "air_strike",
        lambda n: f"Deal {_wounds(n)} to every unit but HQs on an inner hex and the six around it.",
        _STRENGTH,
    ),
    tiles.PAID_SNIPER: Term(
        "paid_sniper",
        lambda n: f"Deal {_wounds(n)} for each Gamble you pay to one enemy other than an HQ.",
        _STRENGTH,
    ),
    tiles.BLACK_MARKET: Term(
        "black_market",
        lambda n: f"At the start of your turn, gain {_gambles(n)}.",
        (Amount(1, 18),),
    ),
    tiles.ROTATION: Term("rotation", "Turn any unit but the enemy HQ."),
    tiles.CASTLING: Term("castling", "Swap two adjacent units of yours."),
    tiles.ACTION: Term("action", "One of your un-netted Objects strikes and heals at once."),
    tiles.TERROR: Term("terror", "The opponent may place no unit next turn."),
}

_IMPLANTS = {
    tiles.MOVE: Term(
        "implant_move",
        lambda n: f"Implant: before your discard, pay {_gambles(n)} to move one of your units.",
        _COST,
    ),
    tiles.ROTATE_ENEMY: Term(
        "implant_rotate_enemy",
        lambda n: (
            f"Implant: before your discard, pay {_gambles(n)} to turn an enemy other than an HQ."
        ),
        _COST,
    ),
}

MINE = Term("mine", "Lies on an empty hex. A unit that enters is destroyed with it; an HQ lives.")

GIFTS = {term.name: gift for gift, term in _GIFTS.items()}
POWERS = {term.name: power for power, term in _POWERS.items()}
INSTANTS = {term.name: effect for effect, term in _INSTANTS.items()}
IMPLANTS = {term.name: effect for effect, term in _IMPLANTS.items()}

ABILITIES = Vocabulary(
    "ability",
    [*_GIFTS.values(), *_POWERS.values(), *_INSTANTS.values(), *_IMPLANTS.values(), MINE],
    most=5,
)

MARKS = Vocabulary(
    "mark",
    [
        Term("melee", "Melee {}: wounds the adjacent enemy.", _STRENGTH),
        Term("ranged", "Ranged {}: wounds the first enemy in line, over friends.", _STRENGTH),
        Term("armor", "Armor: takes 1 off a shot that hits this side."),
        Term("net", "Net: the adjacent enemy can do nothing."),
        Term("explosive", "Explosive: paid Explosives destroy the enemy here."),
        Term("reflection", "Reflection: turns an attack on this side back on the attacker."),
        Term("link", "Link: the tile's abilities reach the adjacent hex."),
        Term("link_for", "Link for {} alone.", (Word(tuple(GIFTS), "ability"),)),
    ],
    most=6,
)
