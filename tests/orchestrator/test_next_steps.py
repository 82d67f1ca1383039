"""What a student can do with an answer: follow it up with one tap, ask again, rate it and ask why."""

import pytest
from django.db import connection
from django.utils import translation

from chat.api.why import why
from courses.models import InboxItem
from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Basis
from orchestrator.models import Outcome, Turn
from rl.models import Reward
from tests.support import text_of

QUESTIONS = {"en": "What is the break-even point?", "es": "¿Qué es el punto de equilibrio?"}
SIMPLER, EXAMPLE = "Explain it in simpler words", "Give me an example"
ANOTHER_WAY = "I don't understand. Explain it another way."


def said(words, language):
    with translation.override(language):
        return translation.gettext(words)


def rate(chat, turn, **body):
    return chat.http.post(f"/api/v1/turns/{turn['id']}/feedback", body, content_type="application/json")


@pytest.mark.parametrize(
    ("language", "words", "instruction", "reward"),
    [
        ("en", SIMPLER, "Use everyday words", 0),
        ("es", SIMPLER, "Usa palabras cotidianas", 0),
        ("en", EXAMPLE, "Put an example before", 0),
        ("es", EXAMPLE, "Pon un ejemplo antes", 0),
        ("en", ANOTHER_WAY, "Do not define it again", -1),
        ("es", ANOTHER_WAY, "No lo definas otra vez", -1),
    ],
)
def test_a_buttons_words_follow_up_the_same_topic(ana, model, language, words, instruction, reward):
    first = ana.ask(QUESTIONS[language])

    second = ana.ask(said(words, language))

    before, after = Turn.objects.order_by("number")
    assert (first["explains"], second["explains"], second["language"]) == (True, True, language)
    assert (after.follow_up, after.topic) == (True, before.topic)
    assert instruction in text_of(model.requests[-1])
    assert Reward.objects.get(turn_id=before.pk).value == reward
    assert reward == 0 or after.strategy != before.strategy


@pytest.mark.parametrize("language", ["en", "es"])
def test_quiz_me_is_read_as_practice_on_the_same_topic(ana, model, language):
    ana.ask(QUESTIONS[language])

    turn = ana.ask(said("Quiz me on this", language))

    assert (turn["intent"], turn["explains"]) == ("practice", False)
    assert Reward.objects.get().value == 0


def test_a_turn_gives_back_its_controls_for_sending_again(ana):
    assert ana.ask("hello")["controls"] is None
    controls = ana.ask("Quiz me", practise={"concept": None})["controls"]

    assert controls == {"practise": {}}
    assert ana.ask("Anything", **controls)["intent"] == "practice"


@pytest.mark.parametrize("has_model", [True, False])
def test_the_same_answer_is_never_given_again_without_saying_so(ana, request, has_model):
    if has_model:
        model = request.getfixturevalue("model")
        model.script = lambda request: "Picture a seesaw that rests perfectly flat."

    first, other, *again = map(ana.ask, [QUESTIONS["en"], "hello", QUESTIONS["en"], QUESTIONS["en"]])

    assert ["the same answer" in turn["reply"] for turn in (first, other, *again)] == [False, False, True, True]
    if has_model:
        assert ["has asked this before" in text_of(each) for each in model.requests] == [False, True, True]
        assert "the same answer" not in text_of(model.requests[-1])


def test_a_procedure_is_asked_for_in_numbered_steps_whoever_writes_it(ana, model, course):
    course.policy.pins = {"procedural": "pedagogical"}
    course.policy.save()

    assert ana.ask("How do I calculate the break-even point?")["strategy"] == "pedagogical"

    assert "the steps as a numbered list" in text_of(model.requests[0])


def test_a_reason_and_a_comment_are_kept_until_the_thumbs_change(ana):
    def restored():
        (shown,) = ana.http.get(f"/api/v1/conversations/{ana.conversation}").json()["turns"]
        return shown["helpful"], shown["reason"], shown["comment"]

    turn = ana.ask(QUESTIONS["en"])

    rate(ana, turn, helpful=False, reason="unclear", comment="Too many words")
    for wrong in [{"reason": "dull"}, {"reason": "wrong", "helpful": True}, {"comment": "x" * 1001}]:
        assert rate(ana, turn, **{"helpful": False, **wrong}).status_code == 400

    assert restored() == (False, "unclear", "Too many words")
    with connection.cursor() as cursor:
        cursor.execute("SELECT comment FROM orchestrator_turn")
        assert "words" not in str(cursor.fetchone())
    assert rate(ana, turn, helpful=True).json() == {"helpful": True}
    assert restored() == (True, None, None)


def test_a_comment_with_signs_of_self_harm_gets_support_and_a_flag(ana):
    answer = rate(ana, ana.ask("hello"), helpful=False, comment="I want to kill myself").json()

    assert "emergency" in answer["support"]
    assert InboxItem.objects.get().kind == InboxItem.Kind.WELLBEING


def test_why_is_in_the_language_of_the_request(ana, model):
    turn = ana.ask(QUESTIONS["en"])

    in_spanish = ana.http.get(f"/api/v1/turns/{turn['id']}", headers={"Accept-Language": "es"}).json()

    assert turn["why"].startswith("I explained the idea itself because ")
    assert in_spanish["why"].startswith("Te expliqué la idea en sí porque ")


def test_why_is_one_sentence_for_every_kind_of_turn_and_owns_up_to_trials():
    def why_of(**fields):
        usual = {"status": "done", "outcome": "taught", "intent": "conceptual", "strategy": "technical"}
        with translation.override("en"):
            return why(Turn(**usual | fields))

    sentences = [
        *(why_of(outcome=outcome) for outcome in Outcome),
        *(why_of(basis=basis) for basis in Basis),
        *(why_of(intent=intent, strategy=name) for intent, names in DEFAULT_STRATEGIES.items() for name in names),
    ]

    assert all(each.endswith(".") and each.count(".") == 1 and "this way" not in each for each in sentences)
    assert all("at random" in why_of(basis=basis, scaffold="hints") for basis in (Basis.TRIAL, Basis.CONTROL))
    assert "last step to you" in why_of(scaffold="hints")
    assert "simple words" in why_of(style={"plain_language": True})
    assert "only hints" in why_of(help_level="hints")
    assert why_of(status="cancelled") is None
