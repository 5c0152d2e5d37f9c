"""Toy games with just the parts of the contract that make a table's work hard."""

import guildhall
from guildhall import CHANCE, GAME_OVER
from guildhall.core.chance import ChanceKey
from guildhall.core.errors import IllegalAction
from guildhall.core.events import Event, NotePrompt
from guildhall.core.options import Choice
from guildhall.core.sentences import who

PASS, BLOCK, STRIKE, REST, FLINCH = range(5)
CARDS = ("shield", "turnip", "candle")


class AmbushState(guildhall.State):
    """Each seat holds one card. A strike scores unless a rival, asked in secret, has a shield."""

    def __init__(self, game):
        super().__init__(game)
        self.acting, self.turn = CHANCE, 0
        self.hands, self.scores, self.asked = [], [0] * game.players, []

    def moves(self):
        if not self.asked:
            return [STRIKE, REST]
        return [PASS, BLOCK, FLINCH] if self.hands[self.acting] == "shield" else [PASS]

    def chance_weights(self):
        return [(card, 1) for card in range(len(CARDS))]

    def play(self, action):
        players = self.game.players
        striker = self.turn % players
        if self.acting == CHANCE:
            self.hands.append(CARDS[action])
            self.tell(Event(f"You hold a {CARDS[action]}.", only_for=len(self.hands) - 1))
        elif action == STRIKE:
            self.tell(Event(f"{who(striker)} strikes.", seat=striker))
            self.asked = [(striker + step) % players for step in range(1, players)]
        elif action == PASS and len(self.asked) > 1:
            self.tell(Event("You pass.", only_for=self.asked.pop(0)))
        elif action != FLINCH:  # A flinch changes nothing, and the seat is asked again.
            said = {PASS: "The strike lands.", BLOCK: "It is blocked.", REST: "All is quiet."}
            self.tell(Event(said[action]))
            self.scores[striker] += action == PASS
            self.asked, self.turn = [], self.turn + 1
        if len(self.hands) < players:
            self.acting = CHANCE
        elif self.turn == 2 * players:
            self.acting = GAME_OVER
        else:
            self.acting = self.asked[0] if self.asked else self.turn % players

    def actor_is_secret(self):
        return bool(self.asked)

    def outcome(self):
        return [1 if score == max(self.scores) else -1 for score in self.scores]

    def view(self, seat):
        card = self.hands[seat] if seat is not None and seat < len(self.hands) else None
        return {"card": card, "scores": list(self.scores), "responses_open": bool(self.asked)}

    def redeal(self, seat, rng):
        self.hands = [c if n == seat else rng.choice(CARDS) for n, c in enumerate(self.hands)]

    def to_text(self, action):
        if self.acting == CHANCE:
            return f"deal {CARDS[action]}"
        return ("pass", "block", "strike", "rest", "flinch")[action]

    def note_prompt(self, action):
        return NotePrompt("Your cry", "Have at you!") if action == STRIKE else None

    def turn_number(self):
        return self.turn


class Ambush(guildhall.Game):
    id = "ambush"
    title = "Ambush"
    max_players = 4
    has_secrets = True

    def prepare(self):
        self.action_count, self.max_length = 5, 1000

    def new_state(self):
        return AmbushState(self)


STEP, ROLL, AIM, LEFT, RIGHT, CAMP, WAKE, FLY = range(8)
WORDS = ("step", "roll", "aim", "left", "right", "camp", "wake", "fly")


class MarchState(guildhall.State):
    """Walk together. A roll ends the turn, aiming takes two steps, and camping forces a waking."""

    def __init__(self, game):
        super().__init__(game)
        self.miles, self.turn, self.seat, self.half = 0, 0, 0, None
        self.away = [False] * game.players

    def moves(self):
        return {AIM: [LEFT, RIGHT], CAMP: [WAKE], None: [STEP, ROLL, AIM, CAMP]}[self.half]

    def chance_weights(self):
        return [(face, 1) for face in range(1, 7)]

    def chance_key(self):
        return ChanceKey(f"die of turn {self.turn}")

    def play(self, action):
        if self.acting == CHANCE:
            self.miles += action
            self.tell(Event(f"{who(self.seat)} rolls {action}.", seat=self.seat))
            self._next_turn()
        elif action == ROLL:
            self.acting = CHANCE
        elif action in (AIM, CAMP):
            self.half = action
        else:
            self.miles, self.half = self.miles + 1, None
            self.tell(Event(f"{who(self.seat)}: {WORDS[action]}.", seat=self.seat))
        if self.miles >= 30 and self.game.max_length:
            self.acting = GAME_OVER

    def _next_turn(self):
        players = self.game.players
        order = [(self.seat + step) % players for step in range(1, players + 1)]
        self.acting = self.seat = next((seat for seat in order if not self.away[seat]), self.seat)
        self.turn, self.half = self.turn + 1, None

    def table_event(self, event, seat):
        if event == "skip" and seat != self.seat:
            raise IllegalAction("It is not that seat's turn.")
        self.tell(Event(f"{who(seat)}: {event}.", seat=seat))
        if event != "skip":
            self.away[seat] = event == "leave"
        if event == "skip" or self.away[self.seat]:
            self._next_turn()

    def is_away(self, seat):
        return self.away[seat]

    def turn_number(self):
        return self.turn

    def mid_move(self):
        return self.half == AIM

    def outcome(self):
        return [1] * self.game.players

    def view(self, seat):
        return {"miles": self.miles, "turn": self.turn, "away": list(self.away)}

    def to_text(self, action):
        return f"die {action}" if self.acting == CHANCE else WORDS[action]

    def near_misses(self):
        return [FLY]

    def why_not(self, action):
        return "Nobody can fly."

    def note_prompt(self, action):
        return NotePrompt("Name the camp", key="camp") if action == CAMP else None


class March(guildhall.Game):
    id = "march"
    title = "March"
    min_players, max_players = 1, 4
    cooperative = True
    table_events = ("join", "leave", "return", "skip")

    @classmethod
    def options_for(cls, pack):
        return [Choice("mode", "Mode", "How far.", "goal", {"goal": "30 miles", "endless": "On"})]

    def prepare(self):
        self.action_count = 8
        self.max_length = 200 if self.options["mode"] == "goal" else None

    def new_state(self):
        return MarchState(self)
