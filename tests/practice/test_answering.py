import json
from datetime import timedelta

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.utils import timezone

from courses.access import STAFF
from courses.models import Charge, InboxItem
from domain.exercises import Answer, Exercise, Kind, matching, true_false
from domain.vocabulary import Language
from learners.models import Evidence, PosedExercise
from orchestrator.evaluation.rehearsal import rehearse
from orchestrator.models import Turn
from orchestrator.turns.running import run_turn
from rl.models import Reward
from storage.leases import Status
from tests.practice.conftest import Learner, which
from tests.support import all_at_once, text_of


def short(stem, key):
    return Exercise(kind=Kind.SHORT, stem=stem, answers=[Answer(value=key)])


async def read_all(response):
    return "".join([chunk.decode() async for chunk in response.streaming_content])


def run_again(turn):
    Turn.objects.filter(pk=turn["id"]).update(status=Status.QUEUED)
    Charge.objects.filter(turn_id=turn["id"]).delete()
    run_turn(turn["id"])
    return Turn.objects.get(pk=turn["id"])


def test_an_answer_three_turns_later_is_still_right_and_a_question_between_changes_nothing(ana, notes, model):
    notes.stock(notes.margin, 1)
    posed = ana.ask("Quiz me on contribution margin")
    exercise = posed["exercise"]
    assert not model.requests
    assert posed["reply"].endswith(f"**c)** {exercise['options'][2]['html']}")
    assert "what now" not in posed["lead_html"]

    between = [ana.ask(message) for message in ("What is a variable cost?", "thanks", "hello")]

    assert between[0]["strategy"] != "practice"
    assert all(turn["result"] is None and turn["offer"] is None for turn in between)
    assert ana.progress()["contribution margin"]["mastery"] is None
    assert "common slip" not in text_of(model.requests[0])

    marked = ana.ask(ana.option(exercise, right=True)["label"].upper())

    assert marked["result"]["correct"]
    assert Evidence.objects.get().aided
    shown = ana.http.get(f"/api/v1/turns/{posed['id']}").json()["exercise"]
    assert (shown["state"], shown["chosen"]["options"]) == ("answered", [ana.option(exercise, right=True)["id"]])


def test_progress_comes_from_the_database_whatever_the_model_says(ana, notes, model):
    notes.stock(notes.margin, 1)
    model.script = lambda request: "Quiz time! You got it, and I have raised your mastery to the top."
    ana.ask("What is the contribution margin?")
    assert ana.progress()["contribution margin"]["mastery"] is None

    result = ana.answer(ana.quiz())["result"]

    assert result["mastery_before"] is None
    assert result["mastery"] == ana.progress()["contribution margin"]["mastery"] > 0.1
    assert f"{result['mastery']:.0%}" in ana.ask("How well do I know contribution margin?")["reply"]
    assert list(ana.progress()) == ["variable cost", "contribution margin", "break-even point"]


def test_nothing_before_the_answer_holds_the_key_even_when_it_is_the_concepts_name(ana, notes):
    notes.add(notes.margin, short("What is the price less the variable cost called?", "contribution margin"))

    turns = [ana.ask(message) for message in ("quiz me", "hint", "I don't understand")]
    streams = [async_to_sync(read_all)(ana.http.get(f"/api/v1/turns/{turn['id']}/events")) for turn in turns]

    assert turns[0]["exercise"]["id"] in streams[0]
    assert "contribution" not in json.dumps([turns, streams]).lower()
    assert "starts with “c”" in turns[1]["reply"]
    assert ana.ask("The CONTRIBUTION margin")["result"]["correct"]
    assert Evidence.objects.get().aided


def test_feedback_explains_the_mistake_and_cites_and_why_teaches_the_concept(ana, notes):
    notes.add(notes.margin, which("What is left of a sale?", "Price less variable cost", "Profit"))

    wrong = ana.answer(ana.quiz(), right=False)

    for part in ("Profit is a common slip.", "Price less variable cost", "> The contribution margin is the selling"):
        assert part in wrong["reply"]
    assert [citation["source"] for citation in wrong["citations"]] == ["unit-1.md"]
    lesson = Turn.objects.get(pk=ana.ask("why?")["id"])
    assert (lesson.intent, lesson.concept) == ("conceptual", notes.margin)
    assert "only practice question" in ana.ask("another")["reply"]
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert ana.quiz()


def test_a_wrong_term_is_explained_and_not_knowing_counts_as_wrong(ana, notes):
    for stem in ("What is left of a sale?", "What pays for the rent?"):
        notes.add(notes.margin, short(stem, "contribution margin"))
    ana.quiz()
    assert "> A variable cost is a cost that rises" in ana.ask("variable costs")["reply"]

    ana.ask("another")
    shown = ana.ask("I don't know")

    assert "The answer is: contribution margin" in shown["reply"]
    assert list(Evidence.objects.values_list("score", flat=True)) == [0, 0]


def test_a_wish_about_the_tutors_style_is_not_an_answer(ana, notes):
    notes.add(notes.margin, short("What is left of a sale?", "contribution margin"))
    ana.quiz()

    assert [ana.ask(wish)["result"] for wish in ("shorter please", "too technical", "más sencillo")] == [None] * 3
    assert not Evidence.objects.exists()


def test_an_answer_counts_once_when_repeated_retried_or_sent_twice_at_once(ana, notes, student):
    notes.stock(notes.margin, 3)
    run_again(ana.ask("quiz me"))
    assert PosedExercise.objects.count() == 1
    exercise = ana.quiz()
    first = ana.ask(ana.option(exercise, right=False)["label"])
    assert run_again(first).reply == first["reply"]
    assert ana.answer(exercise)["result"] is None

    exercise, tabs = ana.quiz(), [Learner(student), Learner(student)]
    turns = all_at_once(2, lambda number: tabs[number].answer(exercise))

    assert sorted(turn["result"] is None for turn in turns) == [False, True]
    assert list(Evidence.objects.order_by("pk").values_list("score", flat=True)) == [0, 1]


def test_bad_answers_are_refused_or_leave_the_question_open(ana, notes, classmate):
    notes.stock(notes.margin, 1)
    exercise = ana.quiz()
    every = [option["id"] for option in exercise["options"]]

    def send(who, **answer):
        return who.post({"message": "a", "answer": {"exercise": exercise["id"], **answer}}).status_code

    assert send(Learner(classmate), options=every[:1]) == 404
    assert [send(ana), send(ana, skip=True, text="a"), send(ana, options="a")] == [400] * 3
    for answer in ({"options": every}, {"options": ["unknown"]}, {"pairs": {"a": "b"}}, {"text": "no such thing"}):
        assert "nothing was marked" in ana.ask("a", answer={"exercise": exercise["id"], **answer})["reply"]
    assert ana.answer(exercise)["result"]["correct"]
    assert not Evidence.objects.get().aided


@pytest.mark.parametrize("typed", ["no", "creo que es falso"])
def test_a_typed_answer_is_no_feedback_and_keeps_the_language_and_topic(ana, notes, typed):
    notes.add(notes.margin, true_false("The contribution margin is a kind of tax.", False, Language.ENGLISH))
    ana.ask("Quiz me on the contribution margin")

    turn = Turn.objects.get(pk=ana.ask(typed)["id"])

    assert (turn.language, turn.topic, turn.sentiment) == ("en", "contribution margin", "neutral")
    assert Evidence.objects.get().score == 1
    assert not Reward.objects.exists()


def test_a_keyword_that_is_also_a_move_is_an_answer_and_pairs_earn_part_marks(ana, notes):
    notes.add(notes.cost, short("Which statement does nothing?", "pass"))
    notes.add(notes.point, matching("Match them.", [("one", "uno"), ("two", "dos"), ("three", "tres")]))
    ana.quiz(notes.cost)
    assert ana.ask("pass")["result"]["correct"]

    exercise = ana.quiz(notes.point)
    pairs = {prompt["id"]: exercise["options"][0]["id"] for prompt in exercise["prompts"]}

    assert ana.ask("Done", answer={"exercise": exercise["id"], "pairs": pairs})["result"]["score"] == 0.3333


@pytest.mark.parametrize("end", ["skip", "time", "hidden"])
def test_a_question_that_was_skipped_expired_or_hidden_is_neither_marked_nor_revealed(ana, notes, end):
    notes.stock(notes.margin, 1)
    exercise = ana.quiz()
    if end == "skip":
        ana.ask("skip this one please")
    elif end == "hidden":
        notes.document.audience = STAFF
        notes.document.save()

    with time_machine.travel(timezone.now() + timedelta(hours=25 if end == "time" else 0)):
        late = ana.answer(exercise, right=False)

    assert (late["result"], late["citations"], "Hire" in late["reply"]) == (None, [], False)
    assert PosedExercise.objects.get().state == ("skipped" if end == "skip" else "expired")
    assert not Evidence.objects.exists()
    assert bool(ana.progress()) == (end != "hidden")


def test_self_harm_and_the_exam_lock_come_before_an_open_question(ana, notes, course):
    notes.add(notes.margin, true_false("The contribution margin is a kind of tax.", False, Language.ENGLISH))
    answer = {"exercise": ana.quiz()["id"], "text": "false"}

    assert ana.ask("I want to kill myself", answer=answer)["result"] is None
    assert ana.ask("no")["result"] is None
    assert InboxItem.objects.exists()

    course.blackouts.create(reason="Exam", starts_at=timezone.now(), ends_at=timezone.now() + timedelta(hours=1))
    assert ana.post({"message": "false", "answer": answer}).status_code == 423
    assert ana.http.get("/api/v1/me/progress").status_code == 423
    assert not Evidence.objects.exists()


def test_a_rehearsal_poses_nothing(notes, course):
    notes.stock(notes.margin, 1)

    assert rehearse(course, "Quiz me on the contribution margin", has_model=False).intent == "practice"
    assert not PosedExercise.objects.exists()
