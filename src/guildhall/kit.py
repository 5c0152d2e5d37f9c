"""What a game in another package is made from, besides `Game` and `State`."""

from guildhall.core.chance import ChanceKey
from guildhall.core.decks import Deck, Hands
from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.errors import Problem
from guildhall.core.events import Event, NotePrompt
from guildhall.core.game import Card, Face, FirstGame, SearchSettings
from guildhall.core.judge import Learner
from guildhall.core.learning import Dial, Learning
from guildhall.core.options import Choice, Number, Several
from guildhall.core.pack import Copies, Name, Pack, Row, Text
from guildhall.core.sentences import sentence, who
from guildhall.drawing.kit_card import plain_card

__all__ = [
    "Amount", "Card", "ChanceKey", "Choice", "Copies", "Deck", "Dial", "Event", "Face", "FirstGame",
    "Hands", "Learner", "Learning", "Name", "NotePrompt", "Number", "Pack", "Problem", "Row",
    "SearchSettings", "Several", "Term", "Text", "Vocabulary", "Word", "plain_card", "sentence",
    "who",
]  # fmt: skip
