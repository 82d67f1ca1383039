from datetime import timedelta

import pytest
from django.utils import timezone

from courses.access import STAFF, Clearance, clearance_of, module_audience
from courses.roster import enrol
from domain.concepts import Relation
from domain.paths import Cause, Format, Grasp, Why, Wish
from domain.records import Activity, Deadline, Occasion
from domain.vocabulary import Language
from knowledge.graph import build_graph, set_edge
from knowledge.ingest import amend
from learners.activity import Event, record_events
from learners.mastery import Observation, Source, record_evidence
from learners.paths.catalogue import resources_for
from learners.paths.catalogue.cutting import LONGEST, Piece, sections_of
from learners.paths.planning import plan_by_rule
from learners.paths.recommending import lay_groundwork
from learners.profile.preferences import choose
from tests.knowledge.graph.support import teach

INTRODUCTION, COSTS, OVERHEAD = "Introduction to cost accounting", "Fixed and variable costs", "Overhead"
BREAK_EVEN, BUDGETS, CASH = "Break-even analysis", "Budgets", "Cash counts"


@pytest.fixture
def material(material, course):
    build_graph(course, None)


def lay(student, goal="", **more):
    return lay_groundwork(student, clearance_of(student), Wish(goal), Language.ENGLISH, **more)


def path(groundwork):
    return [step.candidate.resource.title for step in plan_by_rule(groundwork).steps]


def causes(groundwork):
    return {candidate.resource.title: candidate.causes for candidate in groundwork.candidates}


def shelf(student):
    return {resource.title: resource for resource in resources_for(clearance_of(student))}


def answer(student, scores, *names):
    concepts = student.course.concepts.filter(**({"name__in": names} if names else {"core": True}))
    ids = list(concepts.values_list("pk", flat=True))
    for number, score in enumerate(scores):
        record_evidence(student, Observation(Source.PRACTICE, f"{names}{number}", "item", ids, score, timezone.now()))


def read(student, minutes, *titles):
    at, events = timezone.now() - timedelta(days=1), []
    for number, title in enumerate(titles):
        document = student.course.documents.get(title=title)
        events.append(Event("view", at + timedelta(minutes=number * minutes), document_id=document.pk))
    record_events(student, [*events, Event("other", at + timedelta(minutes=len(titles) * minutes))])


def test_an_empty_course_has_no_candidates_and_covers_no_goal(student):
    groundwork = lay(student, "budgets")

    assert (groundwork.candidates, groundwork.goal_is_covered, path(groundwork)) == ((), False, [])


def test_a_new_student_begins_at_the_beginning_and_goes_on_from_what_is_done(student, material):
    resources = shelf(student)

    assert list(resources) == [INTRODUCTION, COSTS, OVERHEAD, BREAK_EVEN, BUDGETS, CASH]
    assert path(lay(student)) == [INTRODUCTION, COSTS, OVERHEAD, BREAK_EVEN]
    assert path(lay(student, done=[resources[INTRODUCTION].key]))[0] == COSTS


def test_a_struggling_student_gets_the_weak_concept_after_its_weak_prerequisite(student, material):
    answer(student, [0, 0, 0], "break-even point")
    answer(student, [1, 0, 0, 1, 0], "fixed cost")

    groundwork = lay(student)

    assert path(groundwork).index(COSTS) < path(groundwork).index(BREAK_EVEN)
    assert causes(groundwork)[BREAK_EVEN][:2] == (
        Cause(Why.WEAK, "break-even point"),
        Cause(Why.ERRORS, "break-even point"),
    )
    assert {Cause(Why.PREREQUISITE, "break-even point"), Cause(Why.ERRORS, "fixed cost")} <= {
        *causes(groundwork)[COSTS]
    }


def test_one_right_answer_is_not_a_weakness_and_mastering_all_leaves_only_a_goal(student, material):
    answer(student, [1], "budget")
    assert Grasp.WEAK not in {concept.grasp for concept in lay(student).learner.concepts.values()}

    answer(student, [1, 1, 1])

    assert (lay(student).learner.has_mastered_all, lay(student).candidates) == (True, ())
    assert path(lay(student, "the cash budget")) == [BUDGETS]


def test_a_goal_leads_through_its_prerequisites_and_past_other_weaknesses(student, material):
    answer(student, [0, 0, 0], "cash count")

    assert path(lay(student, "I want to understand break-even")) == [INTRODUCTION, COSTS, BREAK_EVEN]
    assert BUDGETS in path(lay(student, "unit 5"))
    assert not any(lay(student, goal).goal_is_covered for goal in ("photosynthesis", "unit 40", "???"))


def test_a_near_deadline_counts_and_a_far_one_does_not(student, material):
    student.person.records_consent = True
    soon, later = (
        Deadline(Activity(name, "", 1, "assign"), timezone.now() + timedelta(days=days), Occasion.DUE)
        for name, days in (("Prepare a cash budget", 3), ("Overhead quiz", 60))
    )

    found = causes(lay(student, deadlines=[soon, later]))

    assert found[BUDGETS][0] == Cause(Why.DEADLINE, "Prepare a cash budget")
    assert Why.DEADLINE not in {cause.why for cause in found[OVERHEAD]}


def test_activity_gives_a_usual_time_skipped_material_and_the_whole_class_one_duration(course, student, material):
    course.site.consent_rule = course.site.Consent.INSTITUTION
    course.site.save()
    for reader in (student, *(enrol(f"reader{number}", course) for number in range(4))):
        read(reader, 8, INTRODUCTION, COSTS, BREAK_EVEN)

    groundwork = lay(student)

    assert groundwork.learner.usual_minutes == pytest.approx(8)
    assert [causes(groundwork)[title][0].why for title in (OVERHEAD, BUDGETS)] == [Why.SKIPPED, Why.NEXT]
    assert shelf(enrol("newcomer", course))[COSTS].minutes == pytest.approx(8)


def test_hidden_material_is_no_resource_and_difficulty_is_the_same_for_all(course, student, material):
    before = shelf(student)
    amend(course.documents.get(title=COSTS), audience=module_audience(7, restricted=True))
    amend(course.documents.get(title=BUDGETS), audience=STAFF)
    amend(course.documents.get(title=CASH), in_outline=False)

    entitled = resources_for(Clearance(course.pk, frozenset({"everyone"}), frozenset({7})))

    assert list(shelf(student)) == [INTRODUCTION, OVERHEAD, BREAK_EVEN]
    assert [(each.key, each.module_id) for each in entitled if each.title == COSTS] == [(before[COSTS].key, 7)]
    assert shelf(student)[BREAK_EVEN].difficulty == entitled[-1].difficulty
    assert COSTS not in causes(lay(student, "mixed costs and the high-low method"))


def test_a_teachers_link_overrules_the_order_of_the_files(course, student, material):
    cash, overhead = (course.concepts.get(name=name) for name in ("cash count", "predetermined overhead rate"))
    set_edge(cash, Relation.PREREQUISITE_OF, overhead)
    answer(student, [0, 0, 0], cash.name, overhead.name)

    assert path(lay(student)).index(CASH) < path(lay(student)).index(OVERHEAD)


def test_a_liked_format_is_a_cause_and_a_brief_is_no_resource(course, student, tmp_path):
    teach(course, tmp_path)
    teach(course, tmp_path, "# Assignment 2\n\nWork out the break-even point of a shop, and hand it in.", "task.md")
    teach(course, tmp_path, "WEBVTT\n\n00:00.000 --> 00:09.000\nA budget is a plan for spending money.\n", "talk.vtt")
    choose(student, {"form": "visual"})

    liked = {each.resource.format: Cause(Why.FORMAT) in each.causes for each in lay(student).candidates}

    assert (len(shelf(student)), liked) == (2, {Format.TEXT: False, Format.VIDEO: True})


def test_a_long_document_is_cut_at_headings_and_its_keys_outlive_an_edit(course, student, tmp_path):
    text = "# Costs\n\nA short opening.\n\n" + "".join(
        f"## {heading}\n\n" + f"The bakery pays for its {heading} every single month of the year.\n\n" * 60
        for heading in ("Rent", "Flour", "Wages")
    )
    teach(course, tmp_path, text)
    before = shelf(student)

    teach(course, tmp_path, text + "Wages rose.")

    assert list(before) == ["Costs: Rent", "Costs: Flour", "Costs: Wages"]
    assert [each.key for each in shelf(student).values()] == [each.key for each in before.values()]
    assert shelf(student)["Costs: Wages"].passage_ids != before["Costs: Wages"].passage_ids


def test_a_book_without_headings_is_cut_at_pages():
    pieces = [Piece(number, (), f"p. {number // 5 + 1}", 80, 0, 2) for number in range(75)]

    sections = sections_of(pieces)

    assert [piece for section in sections for piece in section.pieces] == pieces
    assert all(section.words <= LONGEST and section.pieces[0].id % 5 == 0 for section in sections)
    assert sections[0].heading == "p. 1"
