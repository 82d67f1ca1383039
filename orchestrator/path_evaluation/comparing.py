"""The same simulated students through the product's recommender and path flow, with parts switched off."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import astuple, dataclass, replace
from random import Random
from statistics import fmean

from courses.access import student_clearance
from courses.models import Course
from domain.paths import Candidate, Constraints, Groundwork, Plan, PlannedStep, Resource
from domain.vocabulary import Language
from inference.chat import Usage
from inference.errors import ModelError
from inference.models import using_chat_model
from learners.paths.catalogue import catalogue_for
from learners.paths.ranking import rank
from orchestrator.path_evaluation.metrics import Figures, measure
from orchestrator.path_evaluation.students import simulated_student
from orchestrator.paths.flow import Options, plan_path

Progress = Callable[[str, int, int], None]
Outcome = tuple[Plan, Usage]

RANDOM, FULL = "random path", "full"
BY_CODE = "code alone"
_NEED_A_MODEL = {
    "single model call": Options(single_call=True),
    "analytics off": Options(analytics=False),
    "reflection off": Options(reflection=False),
}
_RULES = {
    FULL: Options(),
    "load rule off": Options(Constraints(load=False)),
    "ZPD rule off": Options(Constraints(proximal=False)),
    "both rules off": Options(Constraints(load=False, proximal=False)),
}


class NothingToPlan(Exception):
    pass


@dataclass(frozen=True)
class Row:
    name: str
    planner: str  # code, or the chat model's name
    students: int = 0
    empty_paths: int = 0  # which the figures leave out
    figures: Figures | None = None  # means over the paths, but totals of violations and gaps
    tokens: float = 0  # a path
    most_tokens: int = 0
    calls: float = 0
    plans_by_model: int = 0  # the rest are code's, in place of one that was invalid or poor
    problem: str = ""  # why it was not measured


@dataclass(frozen=True)
class Report:
    course: str
    resources: int
    concepts: int
    seed: int
    load_constant: float
    rows: list[Row]
    students: str = "simulated"


def evaluate_paths(
    course: Course,
    students: int,
    seed: int = 0,
    model_sample: int = 0,
    load_constant: float = 0,
    progress: Progress = lambda stage, done, total: None,
) -> Report:
    """Code plans for every student, and the chat model for the first `model_sample` of them."""
    catalogue = catalogue_for(student_clearance(course))
    if not catalogue.resources:
        raise NothingToPlan(f"{course.code} has no material for its students to study. Add some with `ela ingest`.")
    groundworks = []
    for number in range(students):
        progress("Recommending", number, students)
        learner, wish = simulated_student(catalogue, Random(f"{seed}:{number}"))
        groundworks.append(Groundwork(learner, wish, rank(catalogue, learner)))
    trial = _Trial(groundworks, Language(course.language), load_constant, progress)
    outcomes = {name: trial.plans(name, replace(options, use_model=False)) for name, options in _RULES.items()}
    random = Random(seed)
    by_chance = [(_random_plan(catalogue.resources, plan, random), Usage()) for plan, _ in outcomes[FULL]]
    rows = [trial.row(name, BY_CODE, each) for name, each in {RANDOM: by_chance, **outcomes}.items()]
    rows += _with_a_model(replace(trial, groundworks=groundworks[:model_sample]), outcomes[FULL][:model_sample])
    return Report(course.code, len(catalogue.resources), len(catalogue.concepts), seed, load_constant, rows)


@dataclass(frozen=True)
class _Trial:
    groundworks: list[Groundwork]
    language: Language
    load_constant: float
    progress: Progress

    def plans(self, name: str, options: Options) -> list[Outcome]:
        outcomes = []
        for number, groundwork in enumerate(self.groundworks):
            self.progress(f"Planning ({name})", number, len(self.groundworks))
            planned = plan_path(groundwork, self.language, options)
            outcomes.append((planned.plan, planned.trace.usage))
        return outcomes

    def row(self, name: str, planner: str, outcomes: Sequence[Outcome]) -> Row:
        paths = [
            measure(plan.steps, groundwork.learner, self.load_constant)
            for groundwork, (plan, _) in zip(self.groundworks, outcomes, strict=True)
            if plan.steps
        ]
        tokens = [usage.input_tokens + usage.output_tokens for _, usage in outcomes]
        return Row(
            name,
            planner,
            students=len(outcomes),
            empty_paths=len(outcomes) - len(paths),
            figures=_summed_up(paths) if paths else None,
            tokens=fmean(tokens),
            most_tokens=max(tokens),
            calls=fmean(usage.calls for _, usage in outcomes),
            plans_by_model=sum(plan.by_model for plan, _ in outcomes),
            problem="" if paths else "every path was empty",
        )


def _with_a_model(trial: _Trial, by_code: list[Outcome]) -> Iterator[Row]:
    with ExitStack() as stack:
        model, problem = "", "set one, and give --model-sample N"
        if trial.groundworks:
            try:
                model, problem = stack.enter_context(using_chat_model("")), "none is set"
            except ModelError as error:
                problem = str(error)
        if not model:
            yield from (Row(name, "", problem=f"needs a chat model: {problem}") for name in _NEED_A_MODEL)
            return
        yield trial.row(f"{FULL}, by code", model, by_code)
        for name, options in {FULL: Options(), **_NEED_A_MODEL, **_RULES}.items():
            yield trial.row(name, model, trial.plans(f"{name}, {model}", options))


def _summed_up(paths: list[Figures]) -> Figures:
    means = Figures(*(fmean(column) for column in zip(*map(astuple, paths), strict=True)))
    return replace(means, violations=sum(path.violations for path in paths), gaps=sum(path.gaps for path in paths))


def _random_plan(resources: list[Resource], like: Plan, random: Random) -> Plan:
    """As many resources as that plan has, from anywhere in the course and in any order."""
    chosen = random.sample(resources, len({step.candidate.resource.key for step in like.steps}))
    return Plan(tuple(PlannedStep(Candidate(each, (), 0), each.passage_ids, each.minutes) for each in chosen))
