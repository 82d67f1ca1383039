from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import timezone

from agents.quizmaster import from_definition
from courses.instructions import current_instructions, revise
from courses.models import Course, Enrolment, Instructions
from courses.moodle_roster import admit, moodle_person
from domain.concepts import Relation
from domain.vocabulary import Intent
from knowledge.graph import build_graph
from knowledge.graph.editing import hide_concept, rename_concept, set_edge
from knowledge.ingest import amend, exclude
from learners.consenting import moodle_students
from learners.items import refresh_items
from learners.models import Evidence, Item
from orchestrator.corrections.publishing import publish
from orchestrator.term.ending import choose_end, erase_due
from orchestrator.term.inheriting import inherit
from rl.cells import Source
from rl.models import Policy, QValue, SharedEvidence
from rl.sharing import lend
from tests.moodle.synced import sync, sync_recorded_course


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr("orchestrator.tasks._wake_job_worker", lambda job_id: None)
    monkeypatch.setattr("orchestrator.corrections.publishing.embedder_if_ready", lambda: None)


def study(course):
    build_graph(course, None)
    refresh_items(course, from_definition)


def teach_the_policy(course):
    Policy.objects.filter(pk=course.pk).update(pins={"conceptual": "technical"}, voices={"conceptual": 20})
    for strategy in ("technical", "pedagogical"):
        state = {"intent": "conceptual", "level": "basic", "sentiment": "neutral"}
        row = QValue(course=course, strategy=strategy, counts=[[max(Source), "m", "p", 40, 0, 10]], **state)
        row.store(row.load())


def test_a_copy_inherits_the_teachers_work_though_its_material_comes_later_under_new_ids(notify):
    old = sync_recorded_course("ACC201")
    study(old)
    question = old.items.first()
    Item.objects.filter(pk=question.pk).update(state="approved", edited=True, explanation="Mine")
    old.unit_checks.create(title="All", before_opens_at=timezone.now()).questions.create(item=question, content={})
    first, second, third = old.concepts.filter(core=True).exclude(introduction=None)[:3]
    rename_concept(first, "Our own name")
    set_edge(first, Relation.RELATED, second, "As in class")
    hide_concept(third)
    used = {passage for item in old.items.all() for passage in item.made_from.values()}
    barred, doubted = old.documents.exclude(passages__in=used)[:2]
    exclude(barred)
    amend(doubted, authority="web")
    publish(old, "Is rent fixed?", "Yes, within the relevant range.")
    old.rulings.create(key="pair", dismissed=True)
    old.quizzes.update(exempt=True)
    revise(old, dict.fromkeys(Instructions.TEXTS, "Use nursing."), "helen", seen=0)
    teach_the_policy(old)
    # The recorded course now plays the copy, and the original gets other ids.
    Course.objects.update(moodle_id=900, code="OLD", monthly_cap=Decimal(7))
    for number, document in enumerate(old.documents.filter(key__startswith="moodle:")):
        old.documents.filter(pk=document.pk).update(key=f"moodle:page:{9000 + number}:content")

    for _ in range(2):
        answer = notify(type="course.copied", course=2, shortname="ACC201", fullname="Again", source=900)
        assert answer.status_code == 202
    new = Course.objects.get(moodle_id=2)
    assert (new.enrolments.count(), new.rewards.count(), new.enabled) == (0, 0, False)
    study(new)
    assert not new.items.filter(retired=False).exists()
    sync_recorded_course("ACC201")
    study(new)

    assert (new.monthly_cap, current_instructions(new).technical) == (7, "Use nursing.")
    assert [each.digest for each in new.documents.all() if each.is_excluded] == [barred.digest]
    assert new.documents.get(authority="web").digest == doubted.digest
    assert new.corrections.get().document.passages.get().text == "Yes, within the relevant range."
    edge = new.edges.get(origin="teacher")
    assert (edge.source.name, edge.source.introduction.document.course) == ("Our own name", new)
    assert new.concepts.get(hidden=True).key == third.key
    check = new.unit_checks.get(before_opens_at=None)
    asked = check.questions.get().item
    assert (asked.course, asked.explanation, asked.retired, asked.passage.document.course) == (new, "Mine", False, new)
    assert new.rulings.get(key="pair").dismissed
    assert set(new.quizzes.values_list("exempt", flat=True)) == {True}
    assert (new.policy.pins, [row.positive for row in new.q_values.all()]) == ({"conceptual": "technical"}, [40, 40])


def test_a_simulated_course_feeds_no_policy(course):
    teach_the_policy(course)
    lend(course.pk, Intent.CONCEPTUAL)
    assert SharedEvidence.objects.get(course=course).figures
    Course.objects.update(simulated=True, review="all")

    lend(course.pk, Intent.CONCEPTUAL)
    call_command("course", "copy", "ACC101", "REAL")

    real = Course.objects.get(code="REAL")
    assert (real.review, real.simulated, real.policy.pins, real.q_values.count()) == ("all", False, {}, 0)
    assert not SharedEvidence.objects.get(course=course).figures
    with pytest.raises(ValidationError, match="already inherited"):
        inherit(course, real, "helen")


def test_after_a_reset_no_sync_brings_students_back_or_undoes_a_chosen_end(notify):
    course = sync_recorded_course("ACC201")
    students = course.enrolments.filter(role=Enrolment.Role.STUDENT)
    assert students.count() > 2
    at = int(timezone.now().timestamp())

    for _ in range(2):
        notify(type="course.reset", course=2, at=at, newcomers=[5])
    erase_due(course)
    choose_end(course, end := timezone.now())
    sync(course)

    assert list(students.values_list("person__moodle_id", flat=True)) == [5]
    assert (course.terms.filter(was_reset=True).count(), course.ends_at) == (1, end)
    returned = admit(moodle_person(course.site, 4, "ana"), course, Enrolment.Role.STUDENT)
    sync(course)
    assert list(moodle_students(course)) == [5]
    assert not Evidence.objects.filter(enrolment=returned).exists()
