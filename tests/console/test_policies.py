import pytest
from django.contrib.admin.models import LogEntry

from rl.cells import Version
from rl.models import Policy
from tests.console.staff import signed_in
from tests.rl.tables import react, set_policy, table_of

REVIEW = ["analytical", "analytical+technical", "empathetic+analytical"]


@pytest.fixture
def page(course):
    return f"/admin/rl/policy/{course.pk}/"


@pytest.fixture
def open_form(teacher, page):
    """Opens the page, and gives a function that sends its form with some changes."""

    def open_form():
        client = signed_in(teacher)
        shown = client.get(f"{page}change/").context["adminform"].form.initial
        fields = shown | {f"initial-{name}": value for name, value in shown.items()}
        return lambda **new: client.post(f"{page}change/", fields | new)

    return open_form


@pytest.fixture
def save(open_form):
    return lambda **new: open_form()(**new)


def test_a_page_left_open_does_not_undo_a_return_to_the_heuristic(open_form, course):
    set_policy(course, mode="adaptive")
    send = open_form()
    set_policy(course, mode="heuristic", pins={"review": "analytical"})

    send(trial_cap=20)

    assert Policy.objects.values_list("mode", "trial_cap", "pins").get() == ("heuristic", 20, {"review": "analytical"})


def test_a_teacher_sets_the_mode_a_cap_a_pin_and_bans_and_the_history_says_so(save, course, teacher):
    save(mode="greedy", trial_cap=20, pin_conceptual="technical", ban_review=REVIEW[:2])
    save(frozen=True)

    policy = Policy.objects.get(course=course)
    assert (policy.mode, policy.rules.trial_cap, policy.frozen) == ("greedy", 0.2, True)
    assert (policy.pins, policy.allowed("review")) == ({"conceptual": "technical"}, REVIEW[2:])
    entry = LogEntry.objects.earliest("pk")
    assert entry.user.first_name == "helen"
    assert "For conceptual messages, always use: technical." in entry.change_message


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ({"ban_review": REVIEW}, "at least one strategy"),
        ({"ban_review": REVIEW[:1], "pin_review": REVIEW[0]}, "both pinned and banned"),
        ({"trial_cap": 101}, "less than or equal to 100"),
    ],
)
def test_settings_that_cannot_work_are_refused(save, course, new, cause):
    assert cause in save(**new).text
    assert Policy.objects.get(course=course).bans == []


def test_a_teacher_reads_the_table_and_saves_ages_resets_and_restores_it(teacher, course, page):
    set_policy(course, mode="adaptive")
    react(course, "pedagogical", good=1, bad=9, version=Version("old", "v1"))
    react(course, "technical", good=9, bad=1, version=Version("new", "v1"))
    client, learnt = signed_in(teacher), table_of(course)

    shown = client.post(f"{page}table/", {"snapshot": "", "note": "<b>week 3</b>"}, follow=True).text
    assert "likely to beat pedagogical" in shown
    assert "9 good, 1 bad" in shown
    assert "&lt;b&gt;week 3" in shown

    client.post(f"{page}table/", {"age": "", "version": '["old", "v1"]'})
    assert list(table_of(course)) == ["technical"]
    client.post(f"{page}table/", {"reset": ""})
    assert table_of(course) == {}
    client.post(f"{page}table/", {"restore": course.policy_snapshots.earliest("pk").pk})
    assert table_of(course) == learnt
    assert LogEntry.objects.count() == 4


def test_a_teacher_cannot_touch_another_courses_table_or_use_its_snapshots(teacher, other_course, page):
    react(other_course, "technical", good=1)
    theirs = other_course.policy_snapshots.create(reactions=0, cells=[])
    client = signed_in(teacher)

    assert client.post(f"/admin/rl/policy/{other_course.pk}/table/", {"reset": ""}).status_code == 404
    assert "no such snapshot" in client.post(f"{page}table/", {"restore": theirs.pk}, follow=True).text
    assert table_of(other_course)
