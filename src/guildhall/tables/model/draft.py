"""A change to a table in the making. Nobody sees it until it is committed."""

from guildhall.core.events import TableEvent
from guildhall.core.match import Step, enact
from guildhall.core.record import Entry
from guildhall.core.state import CHANCE, State
from guildhall.tables import clock
from guildhall.tables.errors import Conflict, Forbidden
from guildhall.tables.model import forced, history, pace
from guildhall.tables.model.ending import Ending
from guildhall.tables.model.history import Stored
from guildhall.tables.model.room import NO_LIMIT, Room
from guildhall.tables.model.table import CHAT_KEPT, Said, Table

SNAPSHOT_EVERY = 250
_MOST_FORCED_MOVES = 1000


class Draft:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.room = table.room
        self.state = table.state
        self.kept = table.progress.length  # How many of the stored entries stay.
        self.added: list[Stored] = []
        self.said: list[Said] = []
        self.dealt = False  # Whether the table's dealer has moved on.
        self.resumes_wait = False  # Whether the clock goes on from where it last stopped.
        self._heard = table.progress.heard
        self._movers: list[int] = []
        self._unplayed = table.progress.unplayed or not table.serial
        self._covered: int | None = None

    @property
    def moved(self) -> bool:
        return bool(self.added) or self.kept < self.table.progress.length

    @property
    def changed(self) -> bool:
        return self.moved or (self.room is not self.table.room and self.room != self.table.room)

    def own_seats(self, key: str | None, seat: int | None = None) -> list[int]:
        """The seat named, or else all that the key holds."""
        if self.table.seat_for(key, seat) is None:
            raise Forbidden("You have no seat at this table.")
        return self.table.seats_of(key) if seat is None else [seat]

    def require_host(self, key: str | None) -> None:
        if not self.table.is_host(key):
            raise Forbidden("Only the table's host can do that.")

    def require_playing(self) -> None:
        if not self.table.playing:
            raise Conflict("The game is over." if self.table.over else "This game is only on show.")

    def edit(self) -> Room:
        """The room, safe to change."""
        if self.room is self.table.room:
            self.room = self.room.model_copy(deep=True)
        return self.room

    def say(self, text: str, speaker: str = "") -> None:
        self.edit().news += 1
        self.said.append(Said(speaker, text, clock.now()))

    def entry(self, action: int, *, auto: bool = False) -> Entry:
        """A move that the table or a bot makes for the acting seat."""
        seat = self.state.actor()
        covered = bool(self.room.seats[seat].bot) and self.room.seats[seat].is_human
        return Entry(by=seat, move=self.state.to_text(action), auto=auto, stand_in=covered)

    def enact(self, entry: Entry) -> Step:
        if self.state is self.table.state:
            self.state = self.state.clone()
        self.dealt = self.dealt or entry.by == "chance"
        step = enact(self.state, entry, self.table.dealer)
        self.keep(step)
        return step

    def keep(self, step: Step) -> None:
        """Add a step that has been carried out on `state`."""
        if step.entry.by != "chance":
            self._covered = step.entry.by if history.shows_a_stand_in(step) else None
        self.added.append(Stored.of(step, self._heard, self._covered))
        self._heard = history.count_heard(self._heard, step.events)
        if step.entry.by != "chance" and not step.entry.auto:
            self._movers.append(step.entry.by)
            self._unplayed = self._unplayed and step.entry.move is None
            if step.entry.move and self.room.seats[step.entry.by].unasked:
                self.edit().seats[step.entry.by].unasked = False
        if step.note_key and step.entry.note:
            self.edit().notes[step.note_key] = step.entry.note

    def table_event(self, event: TableEvent, seat: int) -> None:
        if event == "resign" and self.room.rated and self.room.seats[seat].unasked:
            # Or a rival could ask for rematches, and win each by a forfeit.
            self.edit().rated = False
            self.say(f"{self.room.names()[seat]} never played this rematch, so it is not rated.")
        self.enact(Entry(by=seat, event=event))
        self.deal()

    def take_back(self, count: int, earlier: State) -> None:
        self.kept -= count
        self.state = earlier
        self._heard = self.table.tail[-count].open()[1]

    def deal(self) -> None:
        while self.state.actor() == CHANCE:
            outcome = self.table.dealer.outcome(self.state)
            self.enact(Entry(by="chance", move=self.state.to_text(outcome)))

    def forced_move(self) -> Entry | None:
        """The only move, or the only one of any use, if the table is to make it."""
        seat = self.state.actor()
        if seat < 0 or self.state.is_away(seat):
            return None
        legal, sitter = self.state.legal_actions(), self.room.seats[seat]
        if sitter.by_hand and not sitter.bot:
            useful = self.table.game.idle_answer(self.state)
            legal = legal if useful is None else [useful]
        if len(legal) > 1 or self._is_left_to_the_person(seat, legal[0]):
            return None
        return self.entry(legal[0], auto=True)

    def _is_left_to_the_person(self, seat: int, action: int) -> bool:
        sitter, state, before = self.room.seats[seat], self.state, self.table.progress
        if sitter.bot:
            return False
        if sitter.always_ask or not sitter.by_hand:
            return sitter.always_ask
        if state.actor_is_secret():
            # If one at a screen is asked, all are, or the curtain would name who can respond.
            paused = before.in_secret and self._heard[-1] == before.heard[-1]
            shared = forced.shares_a_screen(self.room, seat)
            return shared and (paused or forced.will_pause(state, self.room))
        steps = history.steps_to_undo(self._tail(), seat)
        if steps == 1 and state.mid_move() and forced.finishes_alone(state):
            return True  # Or a card with one target would be spent by the tap that selects it.
        return steps > 0 and not forced.keeps_undo(state, action)

    def settle(self) -> None:
        """Play on until someone has a choice to make."""
        self.deal()
        for _ in range(_MOST_FORCED_MOVES):
            if (entry := self.forced_move()) is None:
                break
            self.enact(entry)
            self.deal()

    def finish(self) -> Table:
        """The table as it will be once this is committed."""
        table, state, progress = self.table, self.state, self.table.progress
        tail = self._tail()
        drop = history.surplus(tail, self._heard[-1])
        length = self.kept + len(self.added)
        changes: dict[str, object] = {
            "heard": self._heard,
            "length": length,
            "unplayed": self._unplayed and not state.is_over(),
            "ending": progress.ending or Ending.of(state),
            "tail_from": progress.tail_from + drop,
            "waiting": None if state.is_over() else state.actor(),
            "in_secret": not state.is_over() and state.actor_is_secret(),
            "resigned": [n for n in range(table.game.players) if state.has_resigned(n)],
        }
        if self.added and length >= progress.snapshot_at + SNAPSHOT_EVERY:
            changes["snapshot_at"] = length
        elif self.kept < progress.snapshot_at:
            changes["snapshot_at"] = 0
        if self.moved and changes["in_secret"] and self._is_unseen():
            again = {seat: progress.quiet.get(seat, 0) + 1 for seat in self._movers}
            changes["quiet"] = progress.quiet | again
        elif self.moved and table.serial:
            changes |= {"version": progress.version + 1, "quiet": {}, "moved_at": clock.now()}
        changes |= self._clock()
        return Table(
            table.id,
            table.setup,
            table.secret,
            table.serial + 1,
            self.room,
            progress.model_copy(update=changes),
            table.game,
            state,
            table.dealer,
            tail[drop:],
            (*table.chat, *self.said)[-CHAT_KEPT:] if self.said else table.chat,
        )

    def _tail(self) -> tuple[Stored, ...]:
        return (*self.table.tail[: self.kept - self.table.progress.tail_from], *self.added)

    def _clock(self) -> dict[str, object]:
        table, before, now = self.table, self.table.progress, clock.now()
        since, seat = before.since or before.moved_at, self.state.actor()
        if not self._starts_a_wait():
            return {"since": since, "limit": pace.limit_in_force(table.room, before)}
        nobody = seat >= 0 and self.state.is_away(seat)
        return {
            "since": now - before.last_wait if self.resumes_wait else now,
            "limit": NO_LIMIT if nobody else self.room.idle_minutes,
            "last_wait": now - since,
        }

    def _starts_a_wait(self) -> bool:
        """The steps of one turn share a clock, or a move and its undo would wind it up."""
        table, seat = self.table, self.state.actor()
        if not table.serial or seat != table.progress.waiting:
            return True
        if seat < 0:
            return False
        turns = {(one.turn_number(), one.is_away(seat)) for one in (self.state, table.state)}
        if len(turns) > 1:
            return True
        return self.room is not table.room and (
            bool(self.room.seats[seat].bot) != bool(table.room.seats[seat].bot)
            or any(
                now.holders and not was.holders
                for now, was in zip(self.room.seats, table.room.seats, strict=True)
            )
        )

    def _is_unseen(self) -> bool:
        before = self.table.progress
        return (
            before.in_secret
            and self._heard[-1] == before.heard[-1]
            and self.state.view(None) == self.table.state.view(None)
        )
