"""Small studies of the toy race."""

from guildhall.bots.specs import BotSpec
from guildhall.core.pack import build_pack
from guildhall.lab.batches import Method
from guildhall.lab.report import report
from guildhall.lab.runner import runner
from guildhall.packs import read_pack
from tests.race import Race

RANDOM = Method(BotSpec("random"))


def race(*runners, **options):
    contents = read_pack(Race).contents()
    contents["runners"] += runners
    return Race(build_pack(Race, contents), options=options)


def reported(game, games, method=RANDOM, ladder=(), **where):
    with runner(**{"count": 1} | where) as running:
        return report(running, game, method, games, [BotSpec(level) for level in ladder], 100)


def lines(study, section):
    (found,) = [part for part in study.sections if part.name == section]
    return {line.label: line for line in found.lines}


def verdicts(study, section):
    return {label: line.verdict for label, line in lines(study, section).items() if line.verdict}
