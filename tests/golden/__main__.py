"""`python -m tests.golden` adds a record for each new game or revision, and retells them all."""

from pathlib import Path

import guildhall
from guildhall.core.match import Match
from guildhall.registry import game_types
from tests.golden import replay, story

folder = Path(__file__).parent
for kind in game_types():
    path = folder / f"{kind.id}-r{kind.latest_revision}.json"
    if not path.exists():
        match = Match(guildhall.load(kind), secret=1)
        bot = guildhall.make_bot("normal", seed=1, iterations=5)
        while not match.state.is_over():
            if not match.deal():
                match.play(bot.choose(match.state))
        path.write_text(match.record().to_json(), encoding="utf-8")
for path in folder.glob("*.json"):
    path.with_suffix(".txt").write_text(story(replay(path)), encoding="utf-8")
