import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from domain.exercises import Response, mark
from ela.demo_material import BANKS
from learners import items
from tests.console.staff import signed_in
from tests.learners.items.support import offered, study, teach
from tests.learners.items.test_importing import BANK

ITEMS = "/admin/learners/item/"


@pytest.fixture
def client(teacher, monkeypatch):
    monkeypatch.setattr("orchestrator.tasks.request_job", lambda kind, course: None)
    return signed_in(teacher)


def upload(client, course, text):
    file = SimpleUploadedFile("bank.txt", text.encode())
    return client.post(f"{ITEMS}add/", {"course": course.pk, "file": file}, follow=True).text


def submit(client, item, **changes):
    """The page's form as a browser would send it."""
    address = f"{ITEMS}{item.pk}/change/"
    form = BeautifulSoup(client.get(address).text, "lxml").select_one("#item_form")
    values = {field["name"]: field.get("value", "") for field in form.select("input[type=number]")}
    values |= {field["name"]: field.text.strip().replace("\n", "\r\n") for field in form.select("textarea")}
    values |= {option.parent["name"]: option["value"] for option in form.select("option[selected]")}
    response = client.post(address, values | changes)
    item.refresh_from_db()
    return response


def test_a_teacher_uploads_a_bank_and_releases_one_category(client, course, student):
    assert "“Bad”" in upload(client, course, "::Bad::Which?{~a ~b}")
    page = upload(client, course, f"{BANK}\n::<Essay> &lt;b&gt;::Discuss.{{}}")
    assert all(part in page for part in ("2 added", "exam questions included", "&lt;b&gt;”): it is an essay"))
    assert offered(student) == []

    everything = {"action": "approve", "select_across": 1, "_selected_action": [course.items.first().pk], "index": 0}
    client.post(f"{ITEMS}?category=Week+1", everything)

    assert [item.name for item in offered(student)] == ["Rent"]
    assert list(client.get(f"{ITEMS}?q=rent").context["cl"].result_list) == offered(student)


def test_a_teacher_reaches_only_their_own_courses(client, course, other_course):
    items.import_bank(other_course, "theirs.gift", BANK.encode())
    theirs = other_course.items.first()

    upload(client, other_course, "So?{T}")
    client.post(ITEMS, {"action": "approve", "_selected_action": [theirs.pk]})

    assert list(other_course.items.values_list("state", flat=True)) == ["unreviewed"] * 2
    assert "Week 1" not in client.get(ITEMS).text
    assert client.get(f"{ITEMS}{theirs.pk}/change/").status_code == 302


def test_every_kind_can_be_saved_unchanged_or_reworded(client, course):
    items.import_bank(course, "demo", (BANKS / "PY101.gift").read_bytes())

    for item in {item.exercise.kind: item for item in course.items.all()}.values():
        before = item.exercise
        assert submit(client, item, state="approved").status_code == 302
        assert (item.state, item.edited) == ("approved", False)
        submit(client, item, stem="Reworded")
        assert (item.exercise.stem, item.exercise.kind, item.edited) == ("Reworded", before.kind, True)
        assert mark(item.exercise, Response()).right_answer == mark(before, Response()).right_answer


def test_a_teacher_corrects_the_key_and_the_concept(client, course, tmp_path):
    teach(course, tmp_path)
    study(course)
    items.import_bank(course, "bank", b"How many?{#5}")
    item, concept = course.items.get(source="bank"), course.concepts.get(name="mixed cost")

    assert "is not a number" in submit(client, item, value_0="many").text
    assert "fully right" in submit(client, item, credit_0=50).text
    submit(client, item, value_1="6,5", credit_1=50, concept=concept.pk)

    assert mark(item.exercise, Response(text="6.5")).score == 0.5
    assert (item.concept, item.concept_chosen) == (concept, True)
