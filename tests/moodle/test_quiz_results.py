"""Quiz results from the recorded course, with the plugin and without it."""

from datetime import timedelta
from itertools import product

import pytest
import time_machine
from django.utils import timezone

from courses.models import Enrolment, Site
from courses.moodle import moodle_of
from courses.moodle_roster import moodle_course, moodle_person
from courses.roster import enrol
from knowledge.graph import build_graph, hide_concept
from learners.mastery import standings
from learners.models import Evidence, QuizReading
from learners.quiz_results import Keeper, map_questions, read_through_core, read_through_plugin
from learners.quiz_results.visibility import View, closing_for, view_by_review, view_by_settings
from learners.records import forget_records
from moodle_client.errors import MoodleError
from moodle_client.quiz_results import ReviewedQuestion, ReviewOptions
from moodle_client.quizzes import Override, Quiz
from moodle_client.text import plain_text
from orchestrator.jobs.running import study_now
from tests.console.staff import signed_in
from tests.knowledge.graph.support import teach
from tests.moodle.course_states import answering
from tests.moodle.replay import RECORDINGS, recording
from tests.moodle.synced import sync_recorded_course

FIRST = {"1:1": 0, "1:2": 0, "1:3": 0.5, "1:4": 1}
SECOND = {"2:1": 1, "2:2": 1, "2:3": 1, "2:4": 0}
BENS = {"3:1": 1, "3:2": 1, "3:4": 0}  # he left the third blank
MIDTERM = {"4:1": 1, "4:2": 0}
QUESTIONS = "/admin/learners/quizquestion/"

either_way = pytest.mark.parametrize("way", [read_through_core, read_through_plugin])


@pytest.fixture
def acc201(moodle):
    moodle.install_plugin()
    course = moodle_course(Site.default(), 2, "ACC201", "Accounting")
    for moodle_id, name in ((4, "ana"), (5, "ben"), (6, "chloe")):
        Enrolment.objects.create(course=course, person=moodle_person(course.site, moodle_id, name))
    return course


def read(course, way, guard=lambda: None):
    way(Keeper(course, lambda: None, guard), moodle_of(course.site).records, 2)
    return dict(Evidence.objects.values_list("key", "score"))


def later(moodle):
    moodle.prefer(*(path.stem for path in RECORDINGS.glob("later_*")))


def reviews(name):
    return [ReviewedQuestion(**question) for question in recording(name)["body"]["questions"]]


@either_way
def test_results_arrive_once_visible_and_follow_a_regrade_and_a_deletion(moodle, acc201, way):
    assert read(acc201, way) == FIRST | SECOND | BENS  # neither Ana's midterm nor Chloe's open attempt
    assert set(Evidence.objects.filter(aided=True).values_list("key", flat=True)) == SECOND.keys()

    later(moodle)

    assert read(acc201, way) == FIRST | BENS | {"3:4": 0.75} | MIDTERM
    assert acc201.quiz_questions.count() == 5  # one is in both quizzes
    assert moodle.unanswered == []


@pytest.mark.parametrize(("way", "calls"), [(read_through_core, 4), (read_through_plugin, 1)])
def test_with_nothing_new_no_student_is_asked_about(moodle, acc201, way, calls):
    before = read(acc201, way)
    moodle.prefer("unchanged_plugin_results_c2")
    moodle.calls.clear()

    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert read(acc201, way) == before
    assert len(moodle.calls) == calls
    if way is read_through_plugin:
        assert moodle.calls[0][2]["known"] == recording("unchanged_plugin_results_c2")["params"]["known"]


def test_the_plugins_arrival_counts_nothing_twice(acc201):
    before = read(acc201, read_through_core), list(Evidence.objects.values_list("pk", "item"))

    assert (read(acc201, read_through_plugin), list(Evidence.objects.values_list("pk", "item"))) == before
    assert sorted(acc201.quiz_questions.values_list("moodle_id", flat=True)) == [1, 2, 3, 4]


@either_way
def test_only_those_who_agree_are_asked_about_and_declining_withdraws(moodle, acc201, way):
    read(acc201, way)
    acc201.site.consent_rule = Site.Consent.STUDENT
    acc201.site.save()
    ben = enrol("ben", acc201).person
    ben.records_consent = True
    ben.save()
    moodle.calls.clear()

    assert read(acc201, way) == BENS
    asked = [parameters for _, function, parameters in moodle.calls if "grade" in function or "results" in function]
    assert [{value for name, value in each.items() if name.startswith("userid")} for each in asked] == [{"5"}]

    forget_records(ben)
    assert not Evidence.objects.exists()
    assert not QuizReading.objects.exists()


def test_consent_withdrawn_while_moodle_answers_is_respected(acc201):
    assert read(acc201, read_through_plugin, lambda: Site.objects.update(consent_rule=Site.Consent.STUDENT)) == {}


def test_a_grade_that_the_teacher_hides_is_withdrawn(moodle, acc201):
    read(acc201, read_through_core)
    grades = recording("grades_no_userid_c2.service")
    ana = next(user for user in grades["body"]["usergrades"] if user["userid"] == 4)
    ana["gradeitems"] = [item for item in ana["gradeitems"] if item.get("cmid") != 18]
    moodle.prefer(grades)

    assert read(acc201, read_through_core) == BENS


def test_one_students_failure_keeps_their_results_and_lets_the_others_in(moodle, acc201):
    read(acc201, read_through_core)
    later(moodle)
    moodle.prefer(answering("later_attempts_ana_quiz1", "error_missing_capability"))

    with pytest.raises(MoodleError):
        read(acc201, read_through_core)

    assert dict(Evidence.objects.values_list("key", "score")) == FIRST | SECOND | BENS | {"3:4": 0.75}


def test_a_sync_keeps_results_unmapped_until_the_course_is_studied(moodle):
    course = sync_recorded_course("ACC201")
    ana = enrol("ana", course)
    assert (ana.evidence.count(), standings(ana.pk)) == (8, {})

    study_now(course)

    assert standings(ana.pk)[course.concepts.get(name="fixed cost").pk].answers == 6


def test_a_teachers_correction_scores_again_and_outlives_syncs_and_new_graphs(moodle, acc201, other_course, tmp_path):
    teach(acc201, tmp_path)
    build_graph(acc201, None)
    read(acc201, read_through_plugin)
    variable, margin = (acc201.concepts.get(name=name) for name in ("variable cost", "contribution margin"))
    question, ana = acc201.quiz_questions.get(moodle_id=3), enrol("ana", acc201)
    page, client = f"{QUESTIONS}{question.pk}/change/", signed_in(enrol("helen", acc201, Enrolment.Role.TEACHER))
    stranger = signed_in(enrol("omar", other_course, Enrolment.Role.TEACHER))
    stranger.post(page, {"concepts": [margin.pk]})
    assert list(question.concepts.all()) == [variable]
    assert ["is called the" in each.get(QUESTIONS).text for each in (client, stranger)] == [True, False]
    assert "contribution margin" in client.get(page).text

    client.post(page, {"concepts": [margin.pk]})
    assert standings(ana.pk)[margin.pk].answers == 2

    later(moodle)
    read(acc201, read_through_plugin)
    hide_concept(variable)
    map_questions(acc201, None)
    assert standings(ana.pk)[margin.pk].answers == 1
    assert variable.pk not in standings(ana.pk)

    client.post(QUESTIONS, {"action": "restore", "_selected_action": [question.pk]})
    assert margin.pk not in standings(ana.pk)


def test_a_stem_holds_no_answer_option_or_feedback():
    assert [plain_text(question.stem_html) for question in reviews("review_mixed_kinds")][:4] == [
        "A sunk cost is … and overhead is",
        "The contribution margin is price minus ….",
        "Rent is a … cost.",
        "At the … point, profit is zero.",
    ]
    assert "SECRET" not in str(recording("mixed_kinds_work")["body"]["works"][-1])


def test_marks_are_read_with_a_decimal_comma_and_an_unmarked_essay_has_none():
    spanish, mixed = reviews("review_attempt6_es.service"), reviews("review_mixed_kinds")

    assert [question.score(marks=True, correctness=False) for question in spanish] == [0, 1, 1, 0]
    assert [question.score(marks=True, correctness=True) for question in mixed] == [1, 1, 1, 1, None, None, 0]
    regraded = reviews("later_review_attempt3")[3]
    scores = [regraded.score(marks=m, correctness=c) for m, c in product([True, False], repeat=2)]
    assert scores == [0.75, 0.75, 0.5, None]


@pytest.mark.parametrize(
    ("settings", "hidden", "closes", "finished", "view"),
    [
        ({}, False, 0, 0, View(True, True)),
        ({}, True, 0, 0, View()),
        ({"reviewattempt": 0x10}, False, 0, 0, View()),  # only the total
        ({"reviewattempt": 0x10}, False, 900, 0, View(True, True)),
        ({"reviewmarks": 0}, True, 0, 0, View(False, True)),  # the quiz hid its own column
        ({"reviewmaxmarks": 0, "reviewcorrectness": 0x1000}, False, 0, 990, View()),
        ({"reviewattempt": 0x110}, False, 0, 990, View()),
    ],
)
def test_what_a_quizs_settings_show(settings, hidden, closes, finished, view):
    quiz = Quiz(**recording("quizzes.service")["body"]["quizzes"][0] | settings)

    assert view_by_settings(quiz, hidden, closes, 1000, finished) == view


def test_a_closed_quiz_counts_only_with_proof_that_its_review_is_open():
    shown, withheld = ReviewOptions(marks=True, explanations=True), ReviewOptions(marks=False, explanations=False)
    review = reviews("later_review_attempt4")
    marks_only = [question.model_copy(update={"stateclass": "complete"}) for question in review]

    assert view_by_review(review, shown, hidden=False) == View(True, True)
    assert view_by_review(review, shown, hidden=True) == View()
    assert view_by_review(review, withheld, hidden=False) == View()  # as a manager's token would get it
    assert view_by_review(marks_only, shown._replace(explanations=False), hidden=False) == View()


def test_a_students_own_override_beats_the_most_lenient_group():
    quiz = Quiz(id=1, coursemodule=1, course=1, name="", timeclose=10)
    overrides = [Override(userid=4, timeclose=5), *(Override(groupid=n, timeclose=20 * n) for n in (0, 1, 2))]

    cases = [(4, {2}), (5, {1, 2}), (5, {0, 2}), (5, set())]
    assert [closing_for(quiz, overrides, *case) for case in cases] == [5, 40, 0, 10]
