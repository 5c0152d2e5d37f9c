"""The rules' facts as events: the log at the table, and the expedition's journal."""

from guildhall.core.events import Event
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules.facts import Report
from guildhall.games.hexcrawl.text import camp, company, journey, perils, road
from guildhall.games.hexcrawl.text.telling import Teller

_WORDING = camp.WORDING | road.WORDING | journey.WORDING | company.WORDING | perils.WORDING


def events(lore: Lore, reports: list[Report]) -> list[Event]:
    told: list[Event] = []
    for report in reports:
        _WORDING[type(report.fact)](Teller(lore, report, told), report.fact)
    return told
