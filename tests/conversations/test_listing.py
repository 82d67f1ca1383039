from datetime import timedelta

import pytest
from django.utils import timezone, translation

from courses.models import Blackout
from orchestrator.models import Conversation, Turn
from tests.attachments.files import HELP, ask_with
from tests.support import Chat

LIST = "/api/v1/conversations"
TAUGHT = {"intent": "conceptual", "strategy": "pedagogical", "basis": "heuristic", "outcome": "taught"}


def talk(enrolment, *exchanges, **fields):
    """A finished conversation, from (message, reply) pairs."""
    conversation = Conversation.objects.create(enrolment=enrolment, turn_count=len(exchanges), **fields)
    done = {"enrolment": enrolment, "conversation": conversation, "status": "done", "due_at": None, **TAUGHT}
    Turn.objects.bulk_create(
        Turn(number=number, message=message, reply=reply, **done)
        for number, (message, reply) in enumerate(exchanges, 1)
    )
    return str(conversation.pk)


def search(chat, words, **paging):
    return chat.http.post(LIST, {"q": words, **paging}, content_type="application/json")


def rename(chat, conversation, title):
    return chat.http.patch(f"{LIST}/{conversation}", {"title": title}, content_type="application/json")


def column(response, name):
    return [entry[name] for entry in response.json()["conversations"]]


def test_a_title_is_the_first_real_question_and_the_latest_activity_comes_first(ana):
    first = ana.ask("hi")["conversation"]
    ana.ask("Quiz me", practise={})
    assert column(ana.http.get(LIST), "title") == ["Quiz me"]
    ana.ask_afresh("I want to kill myself")
    ana.ask_afresh("How do I work out " + "the total fixed cost and " * 9)
    ana.conversation = first
    ana.ask("Hello!  What is the\nbreak-even point?")
    ana.ask("What is a variable cost?")

    assert column(ana.http.get(LIST), "title") == [
        "What is the break-even point?",
        "How do I work out the total fixed cost and the total fixed cost and the total…",
        "",
    ]


def test_pages_miss_and_repeat_nothing_and_take_a_fixed_number_of_queries(student, django_assert_max_num_queries):
    chat, at = Chat(student), timezone.now()
    ids = {talk(student, (f"Question {number}", "Reply"), active_at=at) for number in range(25)}

    for fetch in (lambda **paging: chat.http.get(LIST, paging), lambda **paging: search(chat, "reply", **paging)):
        with django_assert_max_num_queries(7):
            first = fetch(limit=20)
        talk(student, ("A newer one", ""))
        second = fetch(cursor=first.json()["next"], limit=20)

        assert second.json()["next"] is None
        assert sorted(column(first, "id") + column(second, "id")) == sorted(ids)


def test_search_ignores_case_and_accents_and_finds_only_ones_own(student, classmate):
    chat = Chat(student)
    filler = "Una frase de relleno. " * 9
    in_reply = talk(student, ("Hola", "Hola"), ("¿Y eso?", f"{filler}La **depreciación lineal** [1] reparte. {filler}"))
    in_message = talk(student, ("Explica la DEPRECIACION lineal", "Claro."))
    in_title = talk(student, ("Otra cosa", "Sí."), title="Lineal: depreciación")
    talk(student, ("La depreciación", "Mira [esto](https://example.org/lineal)."))
    talk(classmate, ("depreciación lineal", ""))

    found = search(chat, " Depreciacion LÍNEAL? ")

    assert column(found, "id") == [in_title, in_message, in_reply]
    assert [each and (each["before"], each["match"], each["after"][:10]) for each in column(found, "snippet")] == [
        None,
        ("Explica la ", "DEPRECIACION lineal", " Claro."),
        ("…frase de relleno. La ", "depreciación lineal", " reparte. "),
    ]
    assert column(search(chat, "%"), "id") == column(search(chat, "'"), "id") == []


def test_a_conversation_is_renamed_and_a_blank_name_brings_back_the_automatic_one(student):
    chat, conversation = Chat(student), talk(student, ("What is a cost?", "Money."))

    assert rename(chat, conversation, "  <b>Exam</b>\nnotes ").json()["title"] == "<b>Exam</b> notes"
    assert [rename(chat, conversation, bad).status_code for bad in ("x" * 81, 7, None, "a\0")] == [400] * 4
    assert chat.http.get(f"{LIST}/{conversation}").json()["title"] == "<b>Exam</b> notes"
    assert rename(chat, conversation, " ").json()["title"] == "What is a cost?"


def test_a_long_conversation_is_read_a_hundred_turns_at_a_time(student):
    chat, address = Chat(student), f"{LIST}/{talk(student, *((str(number), '') for number in range(130)))}"

    last = chat.http.get(address).json()
    first = chat.http.get(address, {"before": last["earlier"]}).json()

    assert (len(last["turns"]), first["earlier"]) == (100, None)
    assert [turn["message"] for turn in first["turns"] + last["turns"]] == [str(number) for number in range(130)]


@pytest.mark.parametrize("query", ["q=private", "cursor=nonsense", "cursor=é", "limit=0", "limit=101"])
def test_a_wrong_query_is_refused(student, query):
    assert Chat(student).http.get(f"{LIST}?{query}").json()["type"] == "urn:ela:problem:invalid"


def test_anothers_conversation_is_out_of_reach_and_so_is_ones_own_during_an_exam(student, classmate, course):
    conversation = talk(student, ("Mine", "Yours"))

    def statuses(chat):
        address = f"{LIST}/{conversation}"
        one = [chat.http.get(address), rename(chat, conversation, "Taken"), chat.http.delete(address)]
        return [response.status_code for response in (*one, chat.http.get(LIST), search(chat, "mine"))]

    assert statuses(Chat(classmate)) == [404, 404, 404, 200, 200]
    assert column(Chat(classmate).http.get(LIST), "id") == []
    Blackout.objects.create(course=course, starts_at=timezone.now(), ends_at=timezone.now() + timedelta(hours=1))
    assert statuses(Chat(student)) == [423] * 5
    assert list(Conversation.objects.values_list("title", "deleted_at")) == [("", None)]


def test_a_conversation_that_starts_with_only_a_file_is_named_after_it(ana):
    ask_with(ana, "week 3.txt")
    with translation.override("es"):
        in_spanish = translation.gettext(HELP)
    ask_with(ana, "tarea.txt", message=in_spanish)
    ask_with(ana, message="What is the margin here?")

    assert column(ana.http.get(LIST), "title") == ["What is the margin here?", "tarea.txt", "week 3.txt"]


def test_a_snippet_is_plain_text(student):
    talk(student, ("Hi", "> *Rent* is\n> fixed:\n\n- [see](https://a.example) my\\_notes\n- `2 * 3`"))

    [snippet] = column(search(Chat(student), "fixed"), "snippet")

    assert snippet["before"] + snippet["match"] + snippet["after"] == "Rent is fixed: see my_notes 2 * 3"
