"""Finding the columns and tables of a page.

Most programs draw text in reading order, so that order is kept unless the page's geometry speaks against it.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import median

from knowledge.readers.pdf.lines import Line, Span
from knowledge.sections import Kind, code_of, table_of

Columns = list[tuple[float, float]]  # the left and right edge of each

_LETTER_WIDTH = 0.6  # of the size of a monospaced font
_MOST_LINES = 1000  # a page with more is a drawing, and would be slow to search


def arranged(lines: list[Line]) -> list[Line]:
    """In reading order, with each table and each program as one line."""
    result: list[Line] = []
    for kind, group in groupby(lines, key=lambda line: line.kind):
        run = list(group)
        result += [_program(run)] if kind is Kind.CODE and len(run) > 1 else as_prose(run)
    return result if len(lines) > _MOST_LINES else _left_column_first(_with_tables(result))


def as_prose(lines: list[Line]) -> list[Line]:
    return [replace(line, kind=Kind.PROSE) for line in lines]


def _program(lines: list[Line]) -> Line:
    margin, letter = min(line.left for line in lines), _LETTER_WIDTH * max(1, lines[0].size)
    code = "\n".join(" " * min(80, round((line.left - margin) / letter)) + line.text for line in lines)
    whole = Span(code, margin, max(line.right for line in lines))
    return replace(lines[0], text=code_of(code).text, bold=False, spans=(whole,))


def _with_tables(lines: list[Line]) -> list[Line]:
    result: list[Line] = []
    start = 0
    while start < len(lines):
        run = _aligned_run(lines, start)
        if _is_prose(run):
            result += _column_by_column(run)
        else:
            while len(run) > 1 and len(run[-1].spans) == 1 and run[-1].left < _columns(run)[0][1]:
                run.pop()  # a short line below the table
            rows = _rows(run)
            full_rows = sum(sum(map(bool, row)) > 1 for row in rows)
            if full_rows >= 3 or (full_rows == 2 and len(rows[0]) >= 3):
                result.append(replace(run[0], text=table_of(rows).text, bold=False, kind=Kind.TABLE))
            else:
                run = run[:1]
                result += run
        start += len(run)
    return result


def _aligned_run(lines: list[Line], start: int) -> list[Line]:
    """The lines from here on that leave the same gutters free."""
    run = [lines[start]]
    columns = _columns(run)
    bottom = run[0].baseline
    for line in lines[start + 1 :] if len(columns) > 1 else []:
        widened = _merged([*columns, *((span.left, span.right) for span in line.spans)])
        bridges = len({_column_at(widened, left) for left, _ in columns}) < len(columns)
        keeps_apart = all(len(_filled(widened, each)) == len(each.spans) for each in (run if bridges else []))
        is_near = bottom - 4 * line.size < line.baseline <= run[0].baseline + line.size
        if not (keeps_apart and is_near) or len(_filled(widened, line)) < min(2, len(line.spans)):
            break
        if line.kind is Kind.CODE or (len(widened) > len(columns) and _starts_another(run, line)):
            break
        run.append(line)
        columns, bottom = widened, min(bottom, line.baseline)
    return run


def _starts_another(run: list[Line], line: Line) -> bool:
    """Whether a line with a new column comes after a caption or a gap, below a table that is already whole."""
    if sum(len(each.spans) > 1 for each in run) < 3:
        return False
    widest_gap = max(above.baseline - below.baseline for above, below in pairwise(run))
    return len(line.spans) > 1 and (len(run[-1].spans) == 1 or run[-1].baseline - line.baseline > 1.2 * widest_gap)


def _columns(run: list[Line]) -> Columns:
    return _merged([(span.left, span.right) for line in run for span in line.spans])


def _merged(stretches: Columns) -> Columns:
    columns: Columns = []
    for left, right in sorted(stretches):
        if columns and left <= columns[-1][1]:
            columns[-1] = (columns[-1][0], max(right, columns[-1][1]))
        else:
            columns.append((left, right))
    return columns


def _column_at(columns: Columns, position: float) -> int:
    return bisect_right(columns, position, key=lambda column: column[0]) - 1


def _filled(columns: Columns, line: Line) -> set[int]:
    return {_column_at(columns, span.left) for span in line.spans}


def _is_prose(run: list[Line]) -> bool:
    """Columns of one width, whose lines mostly go on with a sentence, but drawn across the page like a table."""
    widths = [right - left for left, right in _columns(run)]
    texts = [span.text for line in run for span in line.spans]
    return (
        sum(len(line.spans) > 1 for line in run) >= max(3, len(run) / 3)
        and min(widths) > 0.75 * max(widths)
        and median(len(text.split()) for text in texts) >= 4
        and sum(text[0].islower() for text in texts) >= 0.4 * len(texts)
    )


def _column_by_column(run: list[Line]) -> list[Line]:
    columns = _columns(run)
    parts = [replace(line, text=span.text, spans=(span,)) for line in run for span in line.spans]
    return sorted(parts, key=lambda part: _column_at(columns, part.left))


def _rows(run: list[Line]) -> list[list[str]]:
    if len({len(line.spans) for line in run}) == 1:  # then it does not matter how a header is aligned
        return [[span.text for span in line.spans] for line in run]
    columns = _table_columns(run)
    rows: list[list[str]] = []
    previous = len(columns)
    for line in run:
        first = _column_at(columns, line.left)
        if first < previous or (first == 0 and len(line.spans) > 1):  # otherwise a cell only wraps
            rows.append([""] * len(columns))
        for span in line.spans:
            previous = _column_at(columns, span.left)
            rows[-1][previous] = f"{rows[-1][previous]} {span.text}".lstrip()
    return rows


def _table_columns(run: list[Line]) -> Columns:
    """A centred heading may stand clear of the right-aligned numbers below it, yet they are one column."""
    columns = _columns(run)
    headed = _filled(columns, run[0])
    in_body = {number for line in run[1:] for number in _filled(columns, line)}
    strays = {number + 1 for number in headed - in_body} & (in_body - headed)
    return [column for number, column in enumerate(columns) if number not in strays]


def _left_column_first(lines: list[Line]) -> list[Line]:
    """Layout programs draw text frames in the order in which they were made."""
    ordered: list[Line] = []
    start = 0
    while start < len(lines):
        column = _column_left_of(ordered[-1], lines[start:]) if ordered else []
        edge = max((line.right for line in column), default=0)
        beside = _tail_right_of(edge, ordered) if len(column) >= 3 else 0
        if beside >= 3 and ordered[-beside].baseline > column[-1].baseline:
            ordered[-beside:-beside] = column
            start += len(column)
        else:
            ordered.append(lines[start])
            start += 1
    return ordered


def _column_left_of(last: Line, following: list[Line]) -> list[Line]:
    goes_back_up = following[0].baseline > last.baseline + last.size
    return list(takewhile(lambda line: line.right < last.left, following)) if goes_back_up else []


def _tail_right_of(edge: float, lines: list[Line]) -> int:
    return len(list(takewhile(lambda line: line.left > edge, reversed(lines))))
