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
        "extra_attack",
        "Linked friends attack once more, at the highest Initiative that they lack below their "
        "highest.",
    ),
    tiles.SLOW: Term("slow_enemies", "Linked enemies have −{} Initiative.", _BONUS),
    tiles.MEDIC: Term("medic", "Cancels one whole attack on a linked friend, and is discarded."),
    tiles.SCOPER: Term(
        "scoper", "Linked enemy Modules and Objects serve this side instead of their own."
    ),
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
        "healing",
        lambda n: f"Healing: for an Action, removes {_wounds(n)} from itself or a linked friend.",
        _STRENGTH,
    ),
    tiles.POWER: Term("power", "Gives power to linked friends that need it."),
    tiles.GIVE_PARALYZING: Term("give_paralyzing", "Linked friends paralyze what they wound."),
    tiles.WASTES: Term(
        "wastes",
        "Wastes: a linked enemy takes {} more from each attack or instant that wounds it.",
        _BONUS,
    ),
    tiles.GAUSS_TRANSFORMER: Term(
        "gauss_transformer",
        "Once a battle, a linked friend may make one side's shot a Gauss shot of strength {}.",
        _STRENGTH,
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
            f"Sabotage: when placed, an opponent discards {count(n, 'tile')} from the top "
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
    tiles.SPY: Term(
        "spy", "Spy: unless netted, also takes every benefit of enemy links but Healing."
    ),
    tiles.BOARDING: Term(
        "boarding",
        "Boarding: may be placed on the hex of an un-netted enemy other than an HQ, which is "
        "pushed to an empty neighbour.",
    ),
    tiles.SHARPSHOOTER: Term("sharpshooter", "Sharpshooter: may shoot any enemy in its line."),
    tiles.GAUSS: Term(
        "gauss", "Gauss: its shot wounds every enemy in the line, and takes no bonus."
    ),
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
        "revival",
        "Revival: your destroyed units go to a pool. After a battle, an un-netted HQ may place "
        "them as zombies where its army's attacks killed.",
    ),
    tiles.REPLACEABLE: Term(
        "replaceable",
        "Replaceable: you may discard it and place a unit on its hex, even under Terror.",
    ),
    tiles.RETURN: Term("return", "Return: when destroyed, it goes on top of its deck."),
    tiles.MOTHERLAND: Term(
        "motherland",
        "Motherland: unless netted, it joins every own unit in a chain of adjacent ones. A Module "
        "linked to one of them serves them all.",
    ),
    tiles.VENOM: Term(
        "venom",
        "Venom: each attack that wounds leaves a marker, which deals 1 wound as each later battle "
        "starts.",
    ),
    tiles.STEEL_NET: Term(
        "steel_net",
        "Steel Net: in your turn, pay 1 HQ point to net any enemy but an HQ until it leaves the "
        "board. There is one marker.",
    ),
    tiles.NET_LAUNCHER: Term("net_launcher", "The Steel Net costs no HQ point."),
    tiles.EXECUTION: Term(
        "execution",
        "Execution: when placed, may pay 1 HQ point to destroy any enemy but an HQ or Object, and "
        "take its hex.",
    ),
    tiles.CHARGE: Term(
        "charge",
        "Charge: after a phase in which it wounded an enemy that died, may move onto that hex and "
        "turn.",
    ),
    tiles.DEVOURING: Term(
        "devouring", "Devouring: your HQ regains 1 point for each enemy that it helps to kill."
    ),
    tiles.PIVOT: Term("pivot", "Pivot: once a turn, may turn."),
    tiles.TURN_FRIEND: Term("turn_friend", "Once a turn, may turn any un-netted unit of yours."),
    tiles.UNDERGROUND_CASTLING: Term(
        "underground_castling",
        "Once a turn, may swap with an adjacent, un-netted underground unit of yours.",
    ),
    tiles.UNDERGROUND: Term("underground", "Underground: the HQ may swap with it."),
    tiles.UNDERWORLDS: Term("underworlds", "All its friends count as underground."),
    tiles.PARALYZING: Term(
        "paralyzing",
        "Paralyzing: a unit that it wounds cannot attack from the next phase until the battle "
        "ends.",
    ),
    tiles.MORTAR: Term(
        "mortar", "Mortar: its shot hits only an enemy exactly two hexes away, over anything."
    ),
    tiles.NEEDS_POWER: Term(
        "needs_power", "Needs power: it counts as netted unless a friend's power link reaches it."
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
    tiles.ROTATION: Term("rotation", "Turn one of your un-netted units."),
    tiles.CASTLING: Term("castling", "Swap two adjacent units of yours."),
    tiles.ACTION: Term(
        "action", "One of your un-netted Objects uses one side at once: its attack or its Healing."
    ),
    tiles.TERROR: Term(
        "terror",
        "In their next turns, enemies may not place a unit or foundation, Dance, or play an Action "
        "or Reappearance.",
    ),
    tiles.SMALL_BOMB: Term(
        "small_bomb",
        lambda n: f"Deal {_wounds(n)} to everything but HQs on three hexes that touch one another.",
        _STRENGTH,
    ),
    tiles.RAY: Term(
        "ray",
        lambda n: f"Deal {_wounds(n)} to everything but HQs on one whole straight line.",
        _STRENGTH,
    ),
    tiles.REAPPEARANCE: Term(
        "reappearance", "Place a unit from your pool on any empty hex, as a zombie."
    ),
    tiles.ENEMY_CASTLING: Term(
        "enemy_castling", "Swap a unit of yours and an adjacent enemy, if neither is netted."
    ),
    tiles.PARALYSIS: Term("paralysis", "Any one enemy cannot attack until the next battle ends."),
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
            f"Implant: before your discard, pay {_gambles(n)} to turn an un-netted enemy "
            "other than an HQ."
        ),
        _COST,
    ),
}

_FOUNDATIONS = {
    tiles.MINE: Term(
        "mine", "Lies on an empty hex. A unit that enters is destroyed with it; an HQ lives."
    ),
    tiles.ROOTS: Term("roots", "Roots: joins the Motherland's chain, even under an enemy."),
    tiles.HOLE: Term(
        "hole",
        "Hole: once a turn, if empty, may drag in an adjacent, un-netted enemy. After phase 0 an "
        "enemy on it is destroyed; an HQ lives.",
    ),
}

_ZOMBIE_INITIATIVE = Term(
    "zombie_initiative", "As a zombie, it also attacks at Initiative {}.", (Amount(0, 9),)
)

GIFTS = {term.name: gift for gift, term in _GIFTS.items()}
POWERS = {term.name: power for power, term in _POWERS.items()}
INSTANTS = {term.name: effect for effect, term in _INSTANTS.items()}
IMPLANTS = {term.name: effect for effect, term in _IMPLANTS.items()}
FOUNDATIONS = {term.name: effect for effect, term in _FOUNDATIONS.items()}

ABILITIES = Vocabulary(
    "ability",
    [
        *(*_GIFTS.values(), *_POWERS.values(), _ZOMBIE_INITIATIVE),
        *(*_INSTANTS.values(), *_IMPLANTS.values(), *_FOUNDATIONS.values()),
    ],
    most=5,
)

MARKS = Vocabulary(
    "mark",
    [
        Term("melee", "Melee {}: wounds the adjacent enemy.", _STRENGTH),
        Term("ranged", "Ranged {}: wounds the first enemy in line, over friends.", _STRENGTH),
        Term("armor", "Armor: takes 1 off a shot that hits this side."),
        Term("net", "Net: the adjacent enemy can do nothing."),
        Term("explosive", "Explosive: Explosives destroy the enemy here."),
        Term(
            "reflection",
            "Reflection: an attack on this side goes back one hex, onto any enemy there.",
        ),
        Term("link", "Link: the tile's abilities reach the adjacent hex."),
        Term("link_for", "Link for {} alone.", (Word(tuple(GIFTS), "ability"),)),
        Term("long_link", "Long link: reaches one and two hexes along its line, over anything."),
        Term("shotgun", "Shotgun: a shot of 3, 2 or 1 at a distance of 1, 2 or 3. No bonus."),
        Term(
            "rocket",
            "Rocket: enters the faced hex and up to two more, turning as you like, and deals 3 to "
            "the first enemy. No bonus.",
        ),
        Term(
            "demolition",
            "Demolition: 1 wound to every unit on the faced hexes, and on the hex beyond that "
            "touches both.",
        ),
        Term(
            "tentacles",
            "Tentacles: once a turn, may put the army's one marker on an enemy here, which is "
            "netted while tentacles face it.",
        ),
        Term(
            "zombie_melee",
            "As a zombie, it has +{} melee where its triangles are hollow.",
            _STRENGTH,
        ),
        Term("in", "In: a friend's shot that reaches this side leaves by every out side."),
        Term("out", "Out: relayed shots leave here. A loop destroys whatever it wounds."),
        Term("trap", "Trap: hit here by an enemy or a blast, it dies and wounds all around it."),
    ],
    most=6,
)
