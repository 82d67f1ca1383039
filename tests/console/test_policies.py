from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from console.policy import gain
from console.policy.history import in_words
from courses.models import Course, Enrolment
from courses.roster import enrol
from rl.cells import Source, Version
from rl.changes import Action
from rl.gain import Gain, Reaction
from rl.models import Policy, PolicyChange, Reward
from tests.console.staff import signed_in
from tests.rl.tables import react, set_policy, table_of

REVIEW = ["analytical", "analytical+technical", "empathetic+analytical"]


@pytest.fixture
def page(course):
    return f"/admin/course/{course.pk}/policy/"


@pytest.fixture
def learnt(course):
    set_policy(course, mode="adaptive")
    react(course, "pedagogical", good=1, bad=9, version=Version("old", "v1"))
    react(course, "technical", good=9, bad=1, version=Version("new", "v1"))
    return table_of(course)


def test_the_heat_map_gives_counts_doubt_and_the_gate_and_exports(learnt, teacher, page):
    client = signed_in(teacher)

    shown = client.get(page)

    conceptual = shown.context["kinds"][0]
    assert [(square.good, square.heat) for square in conceptual.squares] == [(10, 0), (90, 4), (None, -1), (None, -1)]
    assert conceptual.likeliest.name == "Steps and examples"
    for words in ("9 good, 1 bad", "likely 60–98%", "Gate open for", "too early to say"):
        assert words in shown.text
    assert '"Basic, calm","Steps and examples","9","1","0","0.8","60","98"' in client.get(f"{page}table.csv").text
    assert "Pasos y ejemplos" in client.get(page, headers={"Accept-Language": "es"}).text


def test_the_gain_is_a_sentence_and_an_interval_clear_of_the_usual_way():
    reactions = [Reaction(n, Source.THUMBS, 1 if n % 2 else -1, not n % 2, 0.5) for n in range(200)]

    described = gain.describe(reactions)

    assert "does better" in described["verdict"]
    assert "+50 good reactions in 100" in described["detail"]
    assert 150 < described["x"]["low"] < described["x"]["estimate"] < described["x"]["high"] < 300


def test_each_action_changes_one_thing_and_is_logged_with_its_author(teacher, course, page):
    client = signed_in(teacher)
    client.post(page, {"mode": "greedy"})
    for action, way in [("pin", "conceptual:technical"), *[("ban", "review:analytical")] * 2, ("freeze", "")]:
        client.post(page, {"action": action, "way": way})
    call_command("policy", "mode", "ACC101", "heuristic", stdout=StringIO())

    policy = Policy.objects.get(course=course)
    assert (policy.pins, policy.bans, policy.frozen) == ({"conceptual": "technical"}, ["review:analytical"], True)
    assert list(course.policy_changes.order_by("pk").values_list("author", "action")) == [
        *(("helen", action) for action in ("mode", "pin", "ban", "freeze")),
        ("ela policy", "mode"),
    ]
    assert "Pinned “Steps and examples” for “Understanding an idea”." in client.get(f"{page}changes.csv").text
    assert "<td>ela policy</td>" in client.get(page).text

    for action, way in [("unpin", "conceptual:technical"), ("allow", "review:analytical"), ("unfreeze", "")]:
        client.post(page, {"action": action, "way": way})
    assert Policy.objects.values_list("pins", "bans", "frozen").get() == ({}, [], False)


def test_every_kind_of_change_has_a_sentence():
    details = dict.fromkeys(["mode", "setting", "value", "intent", "strategy", "snapshot", "restored", "loss"], 7)

    assert len({in_words(PolicyChange(action=action, details=details)) for action in Action}) == len(Action)


def test_choices_that_cannot_work_are_refused(teacher, course, page):
    set_policy(course, bans=[f"review:{name}" for name in REVIEW[:2]])
    client, logged = signed_in(teacher), course.policy_changes.count()

    for sent, cause in [
        ({"action": "ban", "way": f"review:{REVIEW[2]}"}, "at least one way"),
        ({"action": "pin", "way": f"review:{REVIEW[0]}"}, "both pinned and banned"),
        ({"action": "pin", "way": "review:moodle"}, "no such choice"),
        ({"mode": "clever"}, "no such choice"),
    ]:
        assert cause in client.post(page, sent, follow=True).text
    assert "less than or equal to 100" in client.post(f"{page}tuning/", {"trial_cap": 101}).text
    assert course.policy_changes.count() == logged


def test_a_tuning_page_left_open_saves_only_what_was_changed_on_it(teacher, course, page):
    client = signed_in(teacher)
    shown = client.get(f"{page}tuning/").context["form"].initial
    set_policy(course, mode="heuristic", gate_feedback=9)

    client.post(f"{page}tuning/", shown | {f"initial-{name}": shown[name] for name in shown} | {"trial_cap": 20})

    assert Policy.objects.values_list("mode", "trial_cap", "gate_feedback").get() == ("heuristic", 20, 9)


def test_a_teacher_saves_ages_resets_and_restores_the_table_after_confirming(learnt, teacher, course, page):
    client, page = signed_in(teacher), f"{page}snapshots/"

    assert "&lt;b&gt;week 3" in client.post(page, {"action": "snapshot", "note": "<b>week 3</b>"}, follow=True).text
    assert "Reset everything" in client.post(page, {"action": "reset"}).text
    assert table_of(course) == learnt
    client.post(page, {"action": "age", "target": '["old", "v1"]', "confirmed": ""})
    assert list(table_of(course)) == ["technical"]
    client.post(page, {"action": "reset", "confirmed": ""})
    assert table_of(course) == {}
    client.post(page, {"action": "restore", "target": course.policy_snapshots.earliest("pk").pk, "confirmed": ""})
    assert table_of(course) == learnt
    assert [change.action for change in course.policy_changes.filter(author="helen")] == [
        *("restore", "reset", "age", "snapshot")
    ]


def test_a_teacher_cannot_touch_another_courses_table_or_use_its_snapshots(teacher, other_course, page):
    react(other_course, "technical", good=1)
    theirs = other_course.policy_snapshots.create(reactions=0, cells=[])
    client, restore = signed_in(teacher), {"action": "restore", "target": theirs.pk, "confirmed": ""}

    assert client.post(f"/admin/course/{other_course.pk}/policy/snapshots/", restore).status_code == 404
    assert "no such choice" in client.post(f"{page}snapshots/", restore, follow=True).text
    assert table_of(other_course)


def test_a_non_editing_teacher_only_looks_and_counts_only_their_groups(learnt, course, page):
    client = signed_in(enrol("tom", course, Enrolment.Role.ASSISTANT))

    assert "9 good, 1 bad" in client.get(page).text
    assert 'value="pin"' not in client.get(page).text
    assert {client.post(page + part, {"mode": "greedy"}).status_code for part in ("", "snapshots/", "tuning/")} == {403}
    Course.objects.update(separate_groups=True)
    assert "9 good, 1 bad" not in client.get(page).text
    assert client.get("/admin/rl/qvalue/").status_code == 403


def test_more_reactions_and_changes_take_no_more_queries(teacher, course, page):
    def queries_after(good):
        react(course, "technical", good=good)
        set_policy(course, trial_cap=good)
        for reward in Reward.objects.all():
            enrol(reward.student.username, course)
        with CaptureQueriesContext(connection) as queries:
            client.get(page)
            assert len(client.get(f"{page}turns/?strategy=technical").context["rows"]) == Reward.objects.count()
        return len(queries)

    client = signed_in(teacher)
    client.get(page)
    assert queries_after(1) == queries_after(6)


def test_the_guards_return_to_the_usual_ways_is_logged_as_the_tutors_own(teacher, course, page, monkeypatch):
    set_policy(course, mode="adaptive")
    monkeypatch.setattr("rl.watching.CHECK_EVERY", 1)
    monkeypatch.setattr("rl.watching.credible_loss", lambda reactions: Gain(-12, 2, 40, 250, 30))

    react(course, "technical", bad=1, heuristic_strategy="pedagogical", heuristic_probability=0.5)

    assert "<td>The tutor</td><td>Went back to the usual ways: learning got about 12" in (
        signed_in(teacher).get(page).text
    )
