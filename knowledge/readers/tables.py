"""Laying out a table that has merged cells."""

from collections.abc import Iterable
from typing import NamedTuple

from knowledge.readers.limits import MAX_CELLS
from knowledge.sections import Refused

_LONGEST_LABEL = 60


class Cell(NamedTuple):
    text: str
    across: int = 1
    down: int = 1


def grid_of(rows: Iterable[Iterable[Cell]]) -> list[list[str]]:
    """A merged label is repeated wherever it applies, so that each row reads on its own. Empty rows go."""
    grid: list[list[str]] = []
    reaching_down: dict[int, Cell] = {}
    width = 0
    for row in rows:
        placed = {column: cell._replace(down=cell.down - 1) for column, cell in reaching_down.items() if cell.down > 1}
        texts = {column: cell.text for column, cell in placed.items()}
        column = 0
        for cell in row:
            while column in placed:
                column += 1
            width = max(width, column + max(1, cell.across))
            if width * (len(grid) + 1) > MAX_CELLS:
                raise Refused(f"has a table of more than {MAX_CELLS} cells")
            label = cell.text if len(cell.text) <= _LONGEST_LABEL else ""
            for spanned in range(column, column + max(1, cell.across)):
                placed[spanned], texts[spanned] = cell._replace(text=label), label
            texts[column] = cell.text
        reaching_down = placed
        if any(texts.values()):
            grid.append([texts.get(column, "") for column in range(width)])
    return grid
