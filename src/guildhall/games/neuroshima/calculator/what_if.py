"""The battle that a table's board would give now."""

from guildhall.games.neuroshima.calculator.fight import Result, fight
from guildhall.games.neuroshima.calculator.reading import Layout
from guildhall.games.neuroshima.views.scene import Scene
from guildhall.games.neuroshima.views.view import View


def what_if(scene: Scene, view: View) -> Result:
    board = scene.board_of(view["units"], view["markers"])
    for seat, army in enumerate(view["armies"]):
        board.reserves.gambles[seat] = army["gambles"]
    board.reserves.scores = [army["score"] for army in view["armies"]]
    return fight(Layout(board, ()))
