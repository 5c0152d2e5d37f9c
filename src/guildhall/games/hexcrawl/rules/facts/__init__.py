"""What the rules report, while someone listens. Rows of the pack are given by their numbers.

The file of the same name in `text` words each file's facts.
"""

# ruff: noqa: F403

from guildhall.games.hexcrawl.rules.facts.camp import *
from guildhall.games.hexcrawl.rules.facts.company import *
from guildhall.games.hexcrawl.rules.facts.journey import *
from guildhall.games.hexcrawl.rules.facts.perils import *
from guildhall.games.hexcrawl.rules.facts.reports import *
from guildhall.games.hexcrawl.rules.facts.road import *
