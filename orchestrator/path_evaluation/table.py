"""The report as text for a terminal."""

from itertools import groupby

from orchestrator.path_evaluation.comparing import BY_CODE, Report, Row

_HEADS = (
    "Steps",
    "Resources",
    "Documents",
    "Min/step",
    "CLMR",
    "KSC",
    "On weak",
    "Violations",
    "Gaps",
    "Tokens",
    "Calls",
)
_NAME_WIDTH = 18
_LEGEND = """\
Lower is better for CLMR, and higher for KSC. Violations and gaps are totals; the rest are means over paths.
On weak: the share of steps on a weak concept or its unmastered prerequisite.
Violation: a resource before its unmastered prerequisite. Gap: one whose weak prerequisite is not in the path."""


def as_text(report: Report) -> str:
    blocks = [
        f"Learning paths in {report.course} for simulated students: {report.resources} resources, "
        f"{report.concepts} concepts, seed {report.seed}, load constant {report.load_constant:g}\n{_LEGEND}"
    ]
    for planner, group in groupby(report.rows, lambda row: row.planner):
        rows = list(group)
        title = f"== Planned by {planner}: {rows[0].students} simulated students\n{_line('', _HEADS)}"
        blocks.append("\n".join([title if planner else "== Not measured", *map(_row, rows)]))
    return "\n\n".join(blocks)


def _row(row: Row) -> str:
    if (found := row.figures) is None:
        return f"{row.name:<{_NAME_WIDTH}}  {row.problem}"
    cells = (
        *(f"{value:.1f}" for value in (found.steps, found.resources, found.documents, found.step_minutes)),
        *(f"{value:.1%}" for value in (found.clmr, found.ksc, found.on_weak)),
        *(f"{value:.0f}" for value in (found.violations, found.gaps, row.tokens)),
        f"{row.calls:.1f}",
    )
    notes = [f"{row.empty_paths} empty paths left out"] if row.empty_paths else []
    if row.planner != BY_CODE and row.calls:
        notes.append(f"the model's own plan in {row.plans_by_model}")
    return f"{_line(row.name, cells)}  {'; '.join(notes)}".rstrip()


def _line(name: str, cells: tuple[str, ...]) -> str:
    aligned = (cell.rjust(max(6, len(head))) for head, cell in zip(_HEADS, cells, strict=True))
    return "  ".join([name.ljust(_NAME_WIDTH), *aligned])
