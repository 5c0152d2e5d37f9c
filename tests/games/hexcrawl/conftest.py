import pytest

from tests.games.hexcrawl import support


@pytest.fixture(params=["first rules", "campaign"])
def both_rules(request, monkeypatch):
    """Runs a test again in a campaign, whose parties always march and have no common purse."""
    if request.param == "campaign":
        scenario = {"name": "Other", "players": 1, "goal": "explore 99", "days": 9}
        extra = {"scenarios": [scenario], "numbers": [{"name": "purse", "value": 0}]}
        monkeypatch.setattr(support, "EXTRA", extra)
    return request.param
