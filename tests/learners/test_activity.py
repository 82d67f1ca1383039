import random
from datetime import UTC, datetime, timedelta

import pytest

from courses.access import module_audience
from courses.models import Enrolment, Site
from courses.roster import enrol
from knowledge.models import Document
from learners.activity import (
    Event,
    Habits,
    activity_recorded,
    habits_of,
    match_completion,
    record_events,
    target_of,
    usual_minutes,
)
from learners.activity.timing import time_spent
from learners.records import forget_records

START = datetime(2026, 10, 5, 9, tzinfo=UTC)
DAY = 24 * 60


def at(minute, kind="view", module=None):
    return Event(kind, START + timedelta(minutes=minute), module)


def visit(minute, module, minutes):
    return [at(minute, module=module), at(minute + minutes, "other")]


def test_a_view_lasts_until_the_next_click_unless_that_is_past_the_cut_off():
    events = [at(0, module=1), at(10, module=2), at(40, "forum", 9), at(45, module=1), at(75.1, module=3)]

    spent = time_spent(reversed(events))

    assert spent.minutes == {("module", 1): 10, ("module", 2): 30, ("module", 3): 0}
    assert spent.last_views == {("module", 1): 1, ("module", 3): 1}
    assert spent.forum_minutes == 5


def test_neither_a_completion_nor_a_click_in_the_same_second_ends_a_view():
    events = [at(0, module=1), at(0, "other"), at(0, "completed", 1), at(2, "completed", 7), at(6, "other")]

    assert time_spent(events).minutes == {("module", 1): 6}


def test_a_view_that_ends_a_session_counts_as_the_students_mean_view(student):
    record_events(student, [*visit(0, 1, 4), *visit(10, 2, 8), at(20, module=4)])
    assert habits_of(student) == Habits(None, 0, {("module", 1): 4, ("module", 2): 8, ("module", 4): 6})

    record_events(student, [*visit(DAY, 3, 12), *visit(DAY + 20, 5, 0.05)])

    assert habits_of(student).minutes_per_resource == 8  # neither the untimed view nor the glance is part of it


def test_forum_time_is_a_daily_mean_over_the_last_four_weeks(student):
    for day, minutes in ((0, 30), (40, 20), (50, 8)):
        record_events(student, [at(day * DAY, "forum", 9), at(day * DAY + minutes, "other")])

    assert habits_of(student).forum_minutes == 1


def test_totals_do_not_depend_on_order_batches_or_repeats(student, classmate):
    chance = random.Random(7)
    kinds = ["view", "view", "forum", "other"]
    events = [at(chance.randrange(1500), chance.choice(kinds), chance.randrange(1, 6)) for _ in range(80)]

    record_events(student, events)
    for start in range(0, 80, 3):
        record_events(classmate, events[start : start + 5])

    assert classmate.activity_events.count() == len(set(events))
    assert habits_of(classmate).minutes == pytest.approx(habits_of(student).minutes)
    totals = {("module", use.module_id): use.seconds / 60 for use in classmate.resource_uses.all()}
    assert totals == pytest.approx(dict(time_spent(events).minutes))


def test_only_new_events_are_announced_and_a_tick_can_be_taken_back(student):
    heard = []

    def listen(events, **_):
        heard.append(events)

    activity_recorded.connect(listen)
    record_events(student, [at(0, module=1), at(1, "completed", 1)])
    record_events(student, [at(0, module=1), at(2, "completed", 1)])
    match_completion(student, {2: START})
    activity_recorded.disconnect(listen)

    assert heard == [[at(0, module=1), at(1, "completed", 1)], [at(0, "completed", 2)]]
    assert habits_of(student).completed == {("module", 2)}


def test_usual_minutes_need_five_students_and_hardly_follow_one_open_tab(course):
    for number, minutes in enumerate((4, 4, 4, 4, 30)):
        assert usual_minutes(course) == {}
        record_events(enrol(f"s{number}", course), visit(0, 1, minutes))

    assert usual_minutes(course) == {("module", 1): pytest.approx(6, abs=0.1)}


def test_nothing_is_kept_or_used_without_consent(student):
    record_events(student, visit(0, 1, 5))
    Site.objects.update(consent_rule=Site.Consent.STUDENT)

    assert record_events(student, visit(10, 2, 5)) == []  # though the object in hand is from before
    assert habits_of(Enrolment.objects.get(pk=student.pk)) == Habits()
    forget_records(student.person)
    assert not student.activity_events.exists()
    assert not student.resource_uses.exists()


def test_a_document_from_moodle_stands_for_its_module():
    assert target_of(Document(pk=3, audience=module_audience(8, restricted=True))) == ("module", 8)
    assert target_of(Document(pk=3)) == ("document", 3)
