"""The designer's help for a game's sheets, shared by the workbook and the web page."""

from dataclasses import dataclass

from guildhall.core.effects import Amount, Effect, Term, Vocabulary
from guildhall.core.game import Game
from guildhall.core.pack import Pack
from guildhall.packs.cells import write_cell
from guildhall.packs.schema import Column, columns


@dataclass(frozen=True)
class EffectHelp:
    usage: str
    example: str
    text: str


@dataclass(frozen=True)
class VocabularyHelp:
    vocabulary: Vocabulary
    places: list[str]  # As in "quests: trait".
    effects: list[EffectHelp]
    in_use: list[str]  # Each whole cell that the pack holds.


def when_empty(column: Column) -> str:
    if column.required:
        return "Cannot be empty"
    if column.default is None and column.holds is int:
        return "None, which is not 0"
    return write_cell(column.default) or "None"


def vocabularies(game: type[Game], pack: Pack) -> list[VocabularyHelp]:
    places: dict[Vocabulary, list[str]] = {}
    cells: dict[Vocabulary, set[str]] = {}
    for kind in game.sheets:
        for name, column in columns(kind).items():
            if vocabulary := column.vocabulary:
                places.setdefault(vocabulary, []).append(f"{kind.sheet}: {name}")
                found = (getattr(row, name) for row in pack.rows(kind))
                cells.setdefault(vocabulary, set()).update(filter(None, found))
    return [_explain(vocabulary, places[vocabulary], cells[vocabulary]) for vocabulary in places]


def _explain(vocabulary: Vocabulary, places: list[str], cells: set[str]) -> VocabularyHelp:
    in_use = sorted(cells)
    used = {effect.name: effect for cell in in_use for effect in vocabulary.parse(cell)}
    examples = [used.get(name) or _example(term) for name, term in vocabulary.terms.items()]
    effects = [EffectHelp(e.term.usage(), str(e), e.text()) for e in examples]
    return VocabularyHelp(vocabulary, places, effects, in_use)


def _example(term: Term) -> Effect:
    values = [
        min(max(2, p.least), p.most) if isinstance(p, Amount) else next(iter(p.choices), p.label)
        for p in term.parameters
    ]
    return Effect(term, tuple(values))
