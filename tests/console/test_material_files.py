import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.access import STAFF, clearance_of, module_audience
from courses.models import Enrolment
from courses.roster import enrol
from knowledge import uploads
from knowledge.ingest import amend
from knowledge.outline import outline
from learners.models import GradedWork, QuizQuestion, XapiActivity
from orchestrator.jobs.queueing import next_queued_job
from orchestrator.jobs.running import run_job
from tests.console.staff import signed_in
from tests.knowledge.graph.support import MARGINS, names, teach
from tests.learners.items.support import offered, study
from tests.support import Chat, RememberingEmbedder

FILES = "/admin/knowledge/document/"
QUESTION = "What is the contribution margin?"


@pytest.fixture
def client(transactional_db, teacher, monkeypatch):
    monkeypatch.setattr("orchestrator.tasks._wake_job_worker", lambda job_id: None)
    monkeypatch.setattr("orchestrator.study.embedder", RememberingEmbedder)
    return signed_in(teacher)


def page_of(course, name):
    return f"/admin/course/{course.pk}/material/{name}/"


def upload(client, course, files, **choices):
    sent = [SimpleUploadedFile(name, text.encode()) for name, text in files.items()]
    form = {"files": sent, "audience": "everyone", "authority": "teacher", **choices}
    return client.post(page_of(course, "upload"), form, follow=True)


def press(client, course, button):
    return client.post(page_of(course, "files"), {"do": button}, follow=True)


def work():
    while job := next_queued_job():
        run_job(job)


def cited(student):
    return {citation["source"] for citation in Chat(student).ask(QUESTION)["citations"]}


def test_uploads_are_read_by_a_job_and_each_failure_is_explained(client, course, student):
    page = upload(client, course, {"notes.md": MARGINS, "torn.pdf": "no PDF", "old.doc": "x", "blank.txt": ""}).text
    told = ["2 files uploaded", "save it as .docx", "blank.txt is empty", "notes.md: waiting to be read"]
    assert [line for line in told if line not in page] == []

    work()

    page = client.get(FILES).text
    assert "torn.pdf is damaged" in page
    assert 'data-under-way=""' in page
    assert "torn.pdf está dañado" in client.get(FILES, headers={"Accept-Language": "es"}).text
    assert "selling price minus" in client.get(f"{FILES}{course.documents.get().pk}/change/").text
    assert '"notes.md","Ready"' in client.get(f"{FILES}?csv").text
    assert cited(student) == {"notes.md"}
    assert "contribution margin" in names(course)


def test_the_same_name_replaces_and_an_upload_can_be_deleted(client, course, tmp_path):
    first = teach(course, tmp_path)
    for text in ("Rent is fixed.", "Wages vary."):
        upload(client, course, {"notes.md": text}, audience=STAFF, authority="web")
    work()

    document = course.documents.get()
    assert (document.pk, document.audience, document.authority) == (first.pk, STAFF, "web")
    assert document.passages.get().text == "Wages vary."
    assert "at most 20 files" in upload(client, course, {f"{n}.md": "Text." for n in range(21)}).text

    press(client, course, f"delete:{course.uploads.get().pk}")
    assert (course.documents.count(), course.uploads.count()) == (0, 0)


def test_an_upload_deleted_while_it_is_read_leaves_nothing_and_one_that_stops_workers_is_given_up(course):
    upload = uploads.store_upload(course, "a.md", b"Rent is fixed.", STAFF, "web")
    uploads.index_next_upload(course, lambda: course.uploads.filter(pk=upload.pk).delete())
    uploads.store_upload(course, "b.md", b"Rent is fixed.", STAFF, "web")
    course.uploads.update(tries=uploads.MOST_TRIES)

    assert uploads.index_next_upload(course, lambda: None) == "failed"
    assert not course.documents.exists()


def test_an_excluded_file_is_out_at_once_stays_out_and_can_come_back(client, course, student, teacher, tmp_path):
    document = teach(course, tmp_path)
    study(course)

    def uses():
        return [bool(use) for use in (cited(student), names(course), offered(student), outline(clearance_of(teacher)))]

    assert uses() == [True] * 4
    assert "Excluded" in press(client, course, f"exclude:{document.pk}").text
    assert uses() == [False] * 4

    amend(document, audience=module_audience(7, restricted=False))
    assert document.is_excluded
    document.delete()
    document = teach(course, tmp_path)
    work()
    assert uses() == [False] * 4

    press(client, course, f"include:{document.pk}")
    work()
    assert uses() == [True] * 4


def test_reading_from_moodle_is_asked_for_and_its_problems_are_shown(client, course):
    course.moodle_id, course.sync_problems = 2, "scan.pdf has no text to index."
    course.save()

    page = press(client, course, "sync").text

    assert "Read from Moodle: waiting its turn" in page
    assert "scan.pdf has no text" in page


def test_a_question_is_reviewed_beside_its_passage_in_one_press(client, course, student, tmp_path):
    teach(course, tmp_path)
    study(course)
    item, review = offered(student)[0], page_of(course, "questions")
    assert item.passage.text in client.get(review).text

    assert "Undo" in client.post(review, {"do": f"rejected:{item.pk}"}, follow=True).text
    assert item not in offered(student)
    client.post(review, {"do": f"unreviewed:{item.pk}"})
    assert item in offered(student)


def test_the_quality_check_runs_at_one_press_and_is_set_beside_the_last(client, course, tmp_path):
    quality = page_of(course, "quality")
    assert "nothing to check" in client.get(quality).text
    teach(course, tmp_path)

    for _ in range(2):
        client.post(quality)
        assert "waiting its turn" in client.post(quality, follow=True).text
        work()

    page = client.get(quality).text
    assert course.quality_checks.count() == 2
    assert all(words in page for words in ("Finds the right passage", "Keeps to the material", "About the same"))
    assert "notes.md" in client.get(f"{quality}export/").text


def test_every_model_call_of_a_quality_check_is_charged(client, course, model, tmp_path):
    teach(course, tmp_path)
    client.post(page_of(course, "quality"))

    work()

    assert course.charges.filter(person=None).count() == len(model.requests) > 0


def test_a_non_editing_teacher_reads_every_page_in_few_queries_and_changes_nothing(course, tmp_path):
    client, document = signed_in(enrol("tom", course, Enrolment.Role.ASSISTANT)), teach(course, tmp_path)
    study(course)
    rows = [document, course.concepts.first(), course.edges.first(), course.items.first()]
    rows += [model.objects.create(course=course) for model in (GradedWork, QuizQuestion, XapiActivity)]
    own = [page_of(course, name) for name in ("upload", "files", "concepts", "questions", "quality")]
    lists = [f"/admin/{row._meta.app_label}/{row._meta.model_name}/" for row in rows]
    forms = [f"{address}{row.pk}/change/" for address, row in zip(lists, rows, strict=True)]

    def queries(address):
        with CaptureQueriesContext(connection) as made:
            assert client.get(address, follow=True).status_code == 200
        return len(made)

    assert all(map(queries, own + lists + forms))
    before = list(map(queries, own + lists))
    teach(course, tmp_path, MARGINS.replace("margin", "ratio").replace("variable", "sunk"), "more.md")
    study(course)
    assert list(map(queries, own + lists)) == before
    closed = own + forms + [f"{address}add/" for address in lists]
    assert {client.post(address, {"do": f"exclude:{document.pk}"}).status_code for address in closed} == {403}
