"""The loop that plays a game at a prompt."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from guildhall.bots import Bot, make_bot
from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.match import Match
from guildhall.core.record import LONGEST_NOTE
from guildhall.core.sentences import who
from guildhall.core.state import State
from guildhall.core.text import printable
from guildhall.terminal import saves, screen

HELP = """\
Type a move's number, its text, or enough of its words to tell it from the others.
With one move listed, Enter makes it.

  moves        the moves, in plain words
  board        the board again
  log          all that has happened
  rules        how to play
  undo         take a move back, as far as the last revealed card or roll
  save [FILE]  save now, and after every move from now on
  resign       give up
  quit         save and stop"""


def read_move(state: State, line: str) -> int:
    """The action meant by a number in the list, by notation, or by some of its words."""
    legal = state.legal_actions()
    if not line and len(legal) == 1:
        return legal[0]
    if re.fullmatch(r"[0-9]{1,9}", line):
        if not 1 <= int(line) <= len(legal):
            raise IllegalAction(f"The moves are numbered from 1 to {len(legal)}.")
        return legal[int(line) - 1]
    try:
        return state.from_text(line)
    except IllegalAction:
        tries = (legal, _has_words), (state.near_misses(), _has_words), (legal, _has_beginnings)
        for actions, fits in tries:
            found = [action for action in actions if fits(state.to_text(action), line)]
            if len(found) == 1:
                return found[0]
            if found:
                raise IllegalAction(
                    f"That fits {len(found)} moves. Say more, or type help."
                ) from None
        raise


def _has_words(text: str, line: str) -> bool:
    words = iter(re.findall(r"[\w'-]+", text.casefold()))
    return all(word in words for word in line.casefold().split())


def _has_beginnings(text: str, line: str) -> bool:
    """Of three letters or more, so that a slip of a finger makes no move."""
    words = iter(re.findall(r"[\w']+", text.casefold()))
    return all(
        any(word == typed or (len(typed) >= 3 and word.startswith(typed)) for word in words)
        for typed in line.casefold().split()
    )


class Sitting:
    """People at one keyboard, with bots in the other seats."""

    def __init__(
        self,
        match: Match,
        bots: Mapping[int, Bot],
        console: Console,
        path: Path | None,
        names: Sequence[str] = (),
    ) -> None:
        self.match = match
        self.names = names  # Those of a record that is resumed.
        self.bots = bots
        self.console = console
        self.path = path
        self.people = [seat for seat in range(match.game.players) if seat not in bots]
        self.seat = self.people[0] if len(self.people) == 1 else None  # Whose eyes are on it.
        self.told: dict[int | None, int] = {}  # The steps that each has been shown.

    def run(self) -> None:
        self.console.print(Text(f"{self.match.game.title}. Type help for help.", "bold"))
        screen.show_names(self.console, self.names)
        try:
            while self._run_others():
                self._take_turn()
        except (EOFError, KeyboardInterrupt):
            self._stop()
            return
        self._catch_up()
        screen.show_board(self.console, self.match.state, self.seat)
        screen.show_result(self.console, self.match.state)
        self._autosave()

    def _run_others(self) -> bool:
        """Play chance and the bots until a person must act. False once the game is over."""
        while True:
            self.match.deal()
            state = self.match.state
            if state.is_over():
                return False
            seat, legal = state.actor(), state.legal_actions()
            if seat in self.bots:
                self.match.play(self.bots[seat].choose(state))
            elif len(legal) == 1 and (state.actor_is_secret() or state.has_resigned(seat)):
                self.match.play(legal[0], auto=True)
            elif state.has_resigned(seat):
                self.match.play(make_bot("easy").choose(state))
            else:
                return True

    def _take_turn(self) -> None:
        self._autosave()
        self._change_seats()
        self._catch_up()
        self._show_position()
        while True:
            line = self.console.input(Text(f"{who(self.match.state.actor())}> ", "bold")).strip()
            try:
                if self._obey(line):
                    return
            except GuildhallError as error:
                self._complain(error)

    def _obey(self, line: str) -> bool:
        """Carry out a line. True if it changed the game."""
        state = self.match.state
        match line.casefold().split():
            case ["help" | "?"]:
                self.console.print(HELP)
            case ["moves"]:
                for number, action in enumerate(state.legal_actions(), 1):
                    self.console.print(f"{number:>3} {state.describe(action)}")
            case ["board"]:
                self._show_position()
            case ["log"]:
                screen.show_log(self.console, self.match.steps, self.seat)
            case ["rules"]:
                screen.show_rules(self.console, state.game)
            case ["save", *_]:
                self._save_as(line[len("save") :].strip())
            case ["quit" | "exit"]:
                raise EOFError
            case ["undo"]:
                self.match.undo(state.actor())
                self.told = {seat: min(n, len(self.match.steps)) for seat, n in self.told.items()}
                self.console.print("Taken back.")
                return True
            case ["resign"]:
                self.match.table_event("resign", state.actor())
                return True
            case _:
                action = read_move(state, line)
                self.match.play(action, self._note_for(action))
                return True
        return False

    def _note_for(self, action: int) -> str | None:
        state = self.match.state
        prompt = state.note_prompt(action) if action in state.legal_actions() else None
        if prompt is None:
            return None
        typed = self.console.input(Text(f"{prompt.label} [{prompt.prefill}]: "))
        # Bytes that the terminal's encoding cannot read arrive as surrogates, which no file holds.
        return typed.strip().encode(errors="replace").decode() or prompt.prefill[:LONGEST_NOTE]

    def _change_seats(self) -> None:
        seat = self.match.state.actor()
        if seat != self.seat and self.match.game.has_secrets:
            if self.console.is_terminal:
                self.console.file.write("\x1b[2J\x1b[3J\x1b[H")  # The scrollback too.
            self.console.input(Text(f"Pass the keyboard to {who(seat)}, then press Enter. "))
        self.seat = seat

    def _catch_up(self) -> None:
        reader = self.seat if self.match.game.has_secrets else None
        screen.show_log(self.console, self.match.steps[self.told.get(reader, 0) :], self.seat)
        self.told[reader] = len(self.match.steps)

    def _show_position(self) -> None:
        screen.show_board(self.console, self.match.state, self.seat)
        screen.show_moves(self.console, self.match.state)

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name)) if name else self.path
        path = path or saves.fresh_path(self.match.game.id)
        if path != self.path:
            saves.refuse_to_overwrite(path)
        saves.save_match(self.match, path, self.names)
        self.path = path
        command = f"guildhall play {self.match.game.id} --resume {shlex.quote(str(path))}"
        self.console.print(printable(f"Saved. To go on: {command}"), soft_wrap=True)

    def _autosave(self) -> None:
        if self.path:
            try:
                saves.save_match(self.match, self.path, self.names)
            except GuildhallError as error:
                self._complain(error)

    def _stop(self) -> None:
        self.console.print()
        if self.path is None and all(step.entry.by not in self.people for step in self.match.steps):
            return
        try:
            self._save_as("")
        except GuildhallError as error:
            self._complain(error)
            self.path = None
            self._save_as("")

    def _complain(self, error: GuildhallError) -> None:
        self.console.print(Text(printable(str(error)), "red"))
