"""Checking a model's sums and Python with the tools, a paragraph at a time, before it is shown."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from agents.analytical import reporting as on_programs
from agents.technical import reporting as on_maths
from agents.technical import sums
from domain.maths import Calculation
from domain.programs import fenced_python
from domain.vocabulary import Language
from orchestrator.tutor.computing import may_be_quoted
from toolbox.builtin.maths import calculate_all
from toolbox.builtin.python import run_python
from toolbox.sandbox import Busy, Limits, NoSandbox

LIMITS = Limits(seconds=10)  # the student is waiting
MOST_RUNS = 12  # for one draft
# A model sees code's badges in earlier replies, and copies them.
_BADGE = re.compile(
    r"(?:\*\*)?(?:[✓✔✅⚠] ?)?(?:(?:Verified|Checked|Corrected|Run) by code|I ran your code|He ejecutado tu código"
    r"|(?:Verificado|Comprobado|Corregido|Ejecutado) con código)[.:]?(?:\*\*)?[.:]? ?"
)
_NEXT_BLOCK = "\x1e"


@dataclass(frozen=True)
class Checks:
    maths: bool = False
    python: bool = False
    solved: Calculation | None = None  # the student's own equation


class Verifier:
    def __init__(self, checks: Checks, language: Language) -> None:
        self._checks, self._language = checks, language
        self._earlier_code = ""  # an example may build on the one before it
        self._runs = 0
        self._tally: Counter[str] = Counter()

    @property
    def notes(self) -> list[str]:
        return [f"{name}: {count}" for name, count in self._tally.items() if count]

    def verified(self, paragraph: str) -> str:
        """Remarks join their paragraph, so that it is never shown without them."""
        paragraph = _BADGE.sub("", paragraph)
        remarks: list[str] = []
        try:
            if self._checks.maths:
                paragraph = self._with_right_sums(paragraph, remarks)
            if self._checks.python and (code := fenced_python(paragraph)):
                remarks += self._on_example(code)
        except Busy:
            remarks.append(on_maths.unchecked(self._language))
        except NoSandbox:
            self._checks = Checks()
        return "\n\n".join([paragraph, *dict.fromkeys(remarks)])

    def _with_right_sums(self, paragraph: str, remarks: list[str]) -> str:
        is_spanish = self._language == Language.SPANISH
        if claims := sums.sums_in(paragraph):
            self._take_a_run()
            # A model does not keep to its language's way of writing 2,400, so a sum may be right in either.
            problems = [claim.problem(comma) for comma in (is_spanish, not is_spanish) for claim in claims]
            checked = calculate_all(problems, LIMITS)
            self._tally["sums checked"] += len(claims)
            for claim, usual, other in reversed([*zip(claims, checked, checked[len(claims) :], strict=False)]):
                if sums.is_wrong(claim, usual) and (other.failure or sums.is_wrong(claim, other)):
                    right = sums.right_figure(claim, usual, is_spanish)
                    paragraph = paragraph[: claim.start] + right + paragraph[claim.start + len(claim.right) :]
                    remarks.insert(0, on_maths.corrected(claim.right, right, self._language))
                    self._tally["sums corrected"] += 1
                elif usual.failure and other.failure:
                    remarks.append(on_maths.unchecked(self._language))
        if solved := self._checks.solved:
            others = sums.other_solutions(paragraph, solved)
            remarks += [on_maths.not_a_solution(stated, solved, self._language) for stated in others]
            self._tally["wrong solutions"] += len(others)
        return paragraph

    def _on_example(self, code: str) -> list[str]:
        self._take_a_run()
        program = f"{self._earlier_code}\nprint(end={_NEXT_BLOCK!r})\n{code}" if self._earlier_code else code
        run = run_python(program, limits=LIMITS)
        self._tally.update({"examples run": 1, "examples failed": not run.ok})
        if run.ok:
            self._earlier_code = program
        run = replace(run, stdout=run.stdout.rpartition(_NEXT_BLOCK)[2])
        if not may_be_quoted(run):
            return on_programs.unquotable(self._language)
        return on_programs.remark(run, self._language)

    def _take_a_run(self) -> None:
        self._runs += 1
        if self._runs > MOST_RUNS:
            raise Busy
