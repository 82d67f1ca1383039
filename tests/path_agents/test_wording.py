from dataclasses import replace

import pytest

from agents import analyst, planner
from domain.paths import Cause, Format, Grasp, Groundwork, Learner, Plan, Why, Wish
from domain.preferences import Preferences
from domain.vocabulary import Language
from learners.paths.planning import plan_by_rule
from tests.path_agents.support import candidate, groundwork

EN, ES = Language


def with_grasp(grasp, mastery, **changes):
    concepts = {pk: replace(each, grasp=grasp, mastery=mastery) for pk, each in groundwork().learner.concepts.items()}
    return groundwork(learner=Learner(concepts), **changes)


@pytest.mark.parametrize("language", Language)
def test_each_cause_has_its_own_words_alone_and_beside_another(language):
    causes = [(), *((Cause(why, "overheads"),) for why in Why)]
    seconds = [why for why in Why if why not in (Why.NEXT, Why.REVIEW)]
    causes += [(Cause(Why.NEXT if why is Why.GOAL else Why.GOAL, "overheads"), Cause(why, "rent")) for why in seconds]

    reasons = [planner.step_reason(replace(candidate(1, "x"), causes=each), language) for each in causes]

    assert len(set(reasons)) == len(causes)
    assert not any("{" in reason or "“”" in reason or "«»" in reason for reason in reasons)


@pytest.mark.parametrize("language", Language)
def test_a_reason_names_its_steps_concept_once_and_is_not_padded(language):
    def reason(*causes, part=1):
        return planner.step_reason(replace(candidate(1, "x"), causes=causes), language, part, "rent")

    reasons = [reason(), reason(part=2), *(reason(Cause(why, "overheads")) for why in Why)]

    assert {each.count("rent") for each in reasons} == {1}
    assert reason(Cause(Why.WEAK, "rent"), Cause(Why.NEXT, "rent")) == reason(Cause(Why.WEAK, "rent"))


@pytest.mark.parametrize(
    ("language", "written"),
    [
        (Language.ENGLISH, "This will help you with the work that is coming up."),
        (Language.SPANISH, "Esto te ayuda con el trabajo, que se acerca."),
    ],
)
def test_no_reason_says_how_near_a_deadline_is(language, written):
    work = groundwork()
    plan = replace(plan_by_rule(work), reason=written)

    assert planner.explain(plan, {each.resource.key: written for each in work.candidates}, work, language)[1] == 0


SITUATIONS = {
    "empty course": (Groundwork(Learner({}), Wish("x"), (), False), "I have no course material", "Todavía no tengo"),
    "new student": (with_grasp(Grasp.NOT_STUDIED, None), "I haven't seen you practise", "Aún no te he visto"),
    "all mastered": (with_grasp(Grasp.MASTERED, 0.9, candidates=()), "Your practice shows", "Tu práctica muestra"),
    "other goal": (groundwork(goal_is_covered=False), "I found nothing on your goal", "No he encontrado nada"),
}


@pytest.mark.parametrize(("work", "english", "spanish"), SITUATIONS.values(), ids=SITUATIONS)
def test_code_is_honest_about_a_path_whatever_the_model_wrote(work, english, spanish):
    causes = (Cause(Why.NEXT, "costs"),)
    work = replace(work, candidates=tuple(replace(each, causes=causes) for each in work.candidates))
    plan = replace(plan_by_rule(work), reason="This is just the path that you need.")

    assert planner.explain(plan, {}, work, EN)[0].reason.startswith(english)
    assert planner.explain(plan, {}, work, ES)[0].reason.startswith(spanish)


def is_taken(reason, language):
    work = groundwork()
    plan, _ = planner.explain(Plan(plan_by_rule(work).steps), {"r1": reason}, work, language)
    return bool(reason) and plan.steps[0].reason.startswith(reason)


FIT = [
    (EN, "You found fixed cost behaviour tricky, so this is a good place to build your confidence."),
    (EN, "“Unit 1: Understanding fixed cost behaviour” gives you the base that the rest needs."),
    (EN, "Let's strengthen your grasp of fixed cost behaviour; it's one of the course's key ideas."),
    (EN, "Reviewing this may help you clear up recent mistakes."),
    (ES, "Te ayudará a afianzar «fixed cost behaviour», que es la base de lo que viene."),
    (ES, "Refuerza una idea que todavía te cuesta, ¡y verás cómo todo encaja!"),
]
UNFIT = [
    (EN, ""),
    (EN, "..."),
    (EN, "Reviewing this may help you clear up the"),
    (EN, "This helps you a lot. " * 12),
    (EN, 'Read "the big guide to costs" to go deeper.'),
    (EN, "It follows what Horngren wrote on the subject."),
    (EN, "Watch the video that goes with it."),
    (EN, "It pairs well with variable cost behaviour for you."),
    (EN, "You can find more at costs.example if you like."),
    (EN, "Open [this page](x) for the details."),
    (EN, "You should finish this by Friday."),
    (EN, "You should finish this by tomorrow."),
    (EN, "You will need this in two weeks."),
    (EN, "Your mastery of this is only 1%."),
    (EN, "You have forty questions to go on this."),
    (EN, "You have already mastered this, so enjoy it."),
    (EN, "You are at risk, so start with this."),
    (EN, "Without this you will probably fail the course."),
    (EN, "Te ayudará a afianzar la base de lo que viene."),
    (ES, "This will make the idea much clearer for you."),
    (ES, "Estás en riesgo de suspender, así que empieza por aquí."),
    (ES, "Tienes que leerlo antes del 3 de marzo."),
    (ES, "Lo necesitas para el examen que viene."),
]


def test_a_models_reason_is_taken_only_if_it_adds_nothing():
    assert [reason for language, reason in FIT if not is_taken(reason, language)] == []
    assert [reason for language, reason in UNFIT if is_taken(reason, language)] == []


def test_the_diagnosis_names_what_code_found_and_how_the_student_likes_to_study():
    likes = Preferences("examples", "steps", "visual", True, True)
    learner = replace(groundwork(2).learner, preferences=likes, favourite_format=Format.SLIDES)

    english, spanish = (analyst.diagnose(learner, language) for language in Language)

    assert english.summary == (
        "You have a good grasp of “bookkeeping”. "
        "More work on “fixed cost behaviour” and “variable cost behaviour” would help you most."
    )
    assert spanish.preferences.startswith("Prefieres las diapositivas, los ejemplos antes que la teoría, avanzar")
    assert spanish.preferences.endswith("y las explicaciones breves. Sueles dedicar unos 10 min a cada recurso.")


def test_a_rewording_cannot_change_a_standing_or_a_preference():
    learner = replace(groundwork(2).learner, favourite_format=Format.SLIDES)
    own = analyst.diagnose(learner, EN)

    def reworded(summary="", preferences=""):
        return analyst.with_rewording(own, analyst.Rewording(summary=summary, preferences=preferences), learner, EN)

    true = "You know bookkeeping well, but fixed cost behaviour needs some care."
    assert reworded(true, "You learn best from slides.") == replace(
        own, summary=true, preferences="You learn best from slides."
    )
    assert reworded("You have mastered fixed cost behaviour.", "You learn best from diagrams.") == own
    assert reworded("You need to work on bookkeeping and fixed cost behaviour.") == own
    assert reworded("You are doing just fine in this course.") == own
