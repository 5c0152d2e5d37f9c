"""Programmers' bots, good and bad."""

import sys
import time

from tests.toy import SWAP


class Swapper:
    games = ("bluff",)

    def decide(self, view, legal_actions, sample):
        return SWAP


class Broken:
    def decide(self, view, legal_actions, sample):
        return view["no such key"]


class Quitter:
    def decide(self, view, legal_actions, sample):
        sys.exit()


class Stubborn:
    def decide(self, view, legal_actions, sample):
        while True:
            try:
                time.sleep(1)
            except Exception:
                continue
