"""When news comes faster than it can be drawn, tables take turns and the loop goes on."""

import asyncio

from guildhall.tables.limits import Limits
from guildhall.web.live.hub import Hub


def rounds(give_news, count):
    """What the watchers of tables "a" and "b" have been told after each round of the loop."""

    async def watch():
        hub, told = Hub(Limits()), []
        with hub.watch("a", "") as a, hub.watch("b", "") as b:
            give_news(hub)
            for _ in range(count):
                await asyncio.sleep(0)
                told.append([one.latest if one.woken.is_set() else "nothing" for one in (a, b)])
        return told

    return asyncio.run(watch())


def test_one_table_is_told_in_each_round_and_keeps_its_place_for_its_latest():
    def give_news(hub):
        for table_id, table in [("b", "b1"), ("a", "a1"), ("b", "b2")]:
            hub.wake(table_id, table)

    assert rounds(give_news, 2) == [["nothing", "b2"], ["a1", "b2"]]


def test_a_change_made_elsewhere_is_not_hidden_by_later_news():
    def give_news(hub):
        hub.wake("a")
        hub.wake("a", "a1")

    assert rounds(give_news, 1) == [[None, "nothing"]]


def test_a_page_that_comes_back_is_not_told_news_that_waited_while_nobody_watched():
    async def come_back():
        hub = Hub(Limits())
        with hub.watch("a", ""):
            hub.wake("a", "a1")
        with hub.watch("a", "") as watcher:
            await watcher.woken.wait()
            return watcher.latest

    assert asyncio.run(come_back()) is None


def test_nor_news_that_came_while_nobody_watched():
    async def come_back():
        hub = Hub(Limits())
        hub.wake("a", "a1")
        with hub.watch("a", "") as watcher:
            await asyncio.sleep(0)
            return watcher.latest

    assert asyncio.run(come_back()) is None
