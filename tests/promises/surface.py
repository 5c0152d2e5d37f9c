"""The public surface as lines of text, one for each thing that a program may rely on."""

import ast
import importlib
from pathlib import Path

import typer

import guildhall
from guildhall import kit
from guildhall.adapters import gymnasium
from guildhall.bots import LEVELS
from guildhall.cli import _application
from guildhall.core.options import Number
from guildhall.core.pack import OwnFace
from guildhall.games.hexcrawl.pack.numbers import BOUNDS
from guildhall.packs.printing.options import ENDINGS, ONE_A_PAGE, PAPERS
from guildhall.packs.schema import CHANGE, CHANGES, columns
from guildhall.packs.stacks import EXTENDS
from guildhall.tables.limits import Limits
from guildhall.web import once
from guildhall.web.app import create_app
from guildhall.web.settings import Settings
from tests.support import GAMES

PINNED = Path(__file__).with_name("surface.txt")
MODULES = [
    "",
    ".kit",
    ".testing",
    ".adapters.batch",
    ".adapters.gymnasium",
    ".adapters.openspiel",
    ".adapters.pettingzoo",
]
# Of other classes, only the constructor and these methods are public.
WHOLLY_PUBLIC = {"Batch", "Deck", "Game", "Hands", "Learner", "Rng", "State"}
METHODS = {"Pack.rows", "Vocabulary.parse", "Vocabulary.text"}
PRIVATE = {
    "Pack.pictures",
    "Pack.sheets",
    "Row._own_face",
    "Problem.place",
    "Game.__init__",
    "Game.folder",
    "Learner.evaluate",
    "Learner.weigh",
    "Rng.bits",
    "State.apply_and_tell",
    "State.apply_table_event",
    "State.write_observation",
}


def current(folder):
    return {*_python(), *_attributes(), *_commands(), *_routes(folder), *_games(), *_packs()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def _python():
    for module in (importlib.import_module(f"guildhall{name}") for name in MODULES):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            definition = _definition(getattr(module, name), name)
            if isinstance(definition, ast.FunctionDef):
                yield from _parameters(f"{module.__name__}.{name}", definition)
            elif definition:
                yield from _members(module.__name__, definition)


def _attributes():
    game = guildhall.load(GAMES[0])
    row = game.pack.rows(game.sheets[0])[0]
    for owner, thing, names in (
        ("Game", game, ("players", "options", "pack", "revision")),
        ("State", game.new_state(), ("game", "acting", "log")),
        ("kit.Learner", kit.Learner, ("can_judge", "policy", "sensible_moves")),
        ("kit.Row", row, ("own_face",)),
        ("kit.Row.own_face", row.own_face, ("cells", "back")),
    ):
        yield from (f"python guildhall.{owner}.{name}" for name in names if hasattr(thing, name))
    # A Gymnasium spec that a user has saved names this.
    yield f"spec {gymnasium.env(game).spec.entry_point}"


def _definition(thing, name):
    """Read from the source, since compiled code does not show its signatures."""
    home = getattr(thing, "__module__", "")
    if not home.startswith("guildhall."):
        return None
    source = Path(guildhall.__file__).parents[1] / f"{home.replace('.', '/')}.py"
    nodes = ast.parse(source.read_text(encoding="utf-8")).body
    return next((node for node in nodes if getattr(node, "name", "") == name), None)


def _members(module, kind):
    fields = [node for node in kind.body if isinstance(node, ast.AnnAssign)]
    for place, field in enumerate(fields, 1):
        ordered = f" place {place}" if kind.decorator_list else ""  # A dataclass takes them so.
        if (name := f"{kind.name}.{field.target.id}") not in PRIVATE:
            yield f"python {module}.{name}{ordered}"
    for method in (node for node in kind.body if isinstance(node, ast.FunctionDef)):
        name = f"{kind.name}.{method.name}"
        is_open = kind.name in WHOLLY_PUBLIC and not method.name.startswith("_")
        if (is_open or name in METHODS or method.name == "__init__") and name not in PRIVATE:
            yield f"python {module}.{name}"
            yield from _parameters(f"{module}.{name}", method)


def _parameters(name, function):
    given = function.args
    ordered = [a.arg for a in (*given.posonlyargs, *given.args) if a.arg not in ("self", "cls")]
    defaults = [None] * (len(ordered) - len(given.defaults)) + given.defaults
    places = [f" place {place + 1}" for place in range(len(ordered))]
    named = [(a.arg, d, "") for a, d in zip(given.kwonlyargs, given.kw_defaults, strict=True)]
    for argument, default, place in [*zip(ordered, defaults, places, strict=True), *named]:
        yield f"python {name}({argument}{'=' + ast.unparse(default) if default else ''}){place}"
    if given.kwarg:
        yield f"python {name}(**{given.kwarg.arg})"


def _commands(command=None, words="guildhall"):
    command = command or typer.main.get_command(_application())
    yield f"command {words}"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for place, one in enumerate(arguments, 1):
        yield f"command {words} place {place}{' required' * one.required}"
    for one in command.params:
        for flag in [] if one in arguments else [*one.opts, *one.secondary_opts]:
            yield f"command {words} {flag}{' required' * one.required}"
        if one.envvar:
            yield f"variable {one.envvar}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{words} {name}")


def _routes(folder):
    app = create_app(Settings(database=str(Path(folder, "tables.sqlite3"))))
    described = app.openapi()
    app.state.site.database.close()

    def fields(part):
        schema = part.get("content", {}).get("application/json", {}).get("schema", {})
        name = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
        model = described["components"]["schemas"].get(name, {})
        return [
            (field, field in model.get("required", ())) for field in model.get("properties", ())
        ]

    yield f"route WebSocket {app.url_path_for('live', id='{id}')}"
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield from (
                f"{route} ?{p['name']}"
                for p in operation.get("parameters", ())
                if p["in"] == "query"
            )
            for field, required in fields(operation.get("requestBody", {})):
                yield f"{route} takes {field}{' required' * required}"
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    yield f"{route} answers {status}"
                    yield from (f"{route} gives {field}" for field, _ in fields(answer))
    yield f"header {once.HEADER}"
    yield from (f"limit {name}" for name in vars(Limits()))


def _packs():
    yield from (f"pack column {name}" for name in (*OwnFace.model_fields, CHANGE, EXTENDS))
    yield from (f"pack {CHANGE} {verb}" for verb in CHANGES)
    yield from (f"print format {name}" for name in ENDINGS)
    yield from (f"print paper {name}" for name in (*PAPERS, ONE_A_PAGE))


def _games():
    yield from (f"bot {level}" for level in LEVELS)
    for game in map(guildhall.load, GAMES):
        name = f"game {game.id}"
        yield from (f"{name} players {n}" for n in range(game.min_players, game.max_players + 1))
        yield from (f"{name} view {key}" for key in game.new_state().view(0))
        for option in game.options_for(game.pack):
            yield f"{name} option {option.name} default {option.default}"
            values = (option.least, option.most) if isinstance(option, Number) else option.choices
            yield from (f"{name} option {option.name} takes {value}" for value in values)
        for sheet in game.sheets:
            for heading, column in columns(sheet).items():
                yield f"{name} sheet {sheet.sheet} column {heading}"
                terms = column.vocabulary.terms if column.vocabulary else ()
                yield from (f"{name} effect {term}" for term in terms)
                for word in _words(column):
                    yield f"{name} sheet {sheet.sheet} column {heading} takes {word}"
    yield from (f"game hexcrawl number {number}" for number in BOUNDS)


def _words(column):
    """The fixed words that its cells may hold, alone or after an effect."""
    yield from column.choices
    for term in column.vocabulary.terms.values() if column.vocabulary else ():
        for parameter in term.parameters:
            yield from (f"{term.name} {word}" for word in getattr(parameter, "choices", ()))
