"""What may be uploaded, and who can get at it."""

import asyncio
import io
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from courses.models import Blackout
from ela.asgi import application
from orchestrator.attachments.keeping import MOST_UNSENT, delete_expired
from orchestrator.models import Attachment, Turn
from orchestrator.models.attachments import AttachmentContent
from tests.attachments.files import EXERCISE, HELP, SIDEWAYS_HEIC, pdf_of, phone_photo, upload, uploaded, word_of
from tests.knowledge.readers.files import picture_of, saved, zipped
from tests.support import Chat


@pytest.fixture
def ana(student):
    return Chat(student)


def download(chat, id):
    return chat.http.get(f"/api/v1/attachments/{id}")


def code_of(response):
    return response.json()["type"].rpartition(":")[2]


def test_a_file_comes_back_only_to_its_owner_and_never_as_a_page(ana, classmate, teacher):
    page = "<script>alert(1)</script>"
    id = uploaded(ana, "pa\u0301gina.html", page)

    response = download(ana, id)
    assert (response.content.decode(), response["Content-Type"]) == (page, "text/plain")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''p%C3%A1gina.html"
    assert (response["X-Content-Type-Options"], "sandbox" in response["Content-Security-Policy"]) == ("nosniff", True)
    for other in Chat(classmate), Chat(teacher):
        assert download(other, id).status_code == other.http.delete(f"/api/v1/attachments/{id}").status_code == 404
        assert code_of(other.post({"message": HELP, "attachments": [id]})) == "unknown-attachment"
    assert not Turn.objects.exists()

    assert ana.http.delete(f"/api/v1/attachments/{id}").status_code == 204
    assert (download(ana, id).status_code, AttachmentContent.objects.count()) == (404, 0)


def test_name_bytes_and_text_are_encrypted_and_a_listing_loads_none_of_the_content(ana):
    turn = ana.send(HELP, attachments=[uploaded(ana, "zeppelin.txt"), uploaded(ana, "second.py", "x = 1")])

    with connection.cursor() as cursor:
        cursor.execute("SELECT name, text, data FROM orchestrator_attachment, orchestrator_attachmentcontent")
        assert "zeppelin" not in str([(name, text, bytes(data)) for name, text, data in cursor.fetchall()])
    with CaptureQueriesContext(connection) as queries:
        listed = ana.http.get(f"/api/v1/turns/{turn.pk}").json()["attachments"]
    assert [(file["name"], file["size"]) for file in listed] == [("zeppelin.txt", len(EXERCISE)), ("second.py", 5)]
    assert "attachmentcontent" not in str(queries.captured_queries)


def test_photos_are_turned_upright_scaled_down_and_lose_their_metadata(ana):
    photos = {
        "IMG_1.JPG": (phone_photo(), (1200, 140)),
        "IMG_2.HEIC": (SIDEWAYS_HEIC, (600, 120)),
        "really-heic.jpg": (SIDEWAYS_HEIC, (600, 120)),
        "48-megapixels.jpeg": (saved(Image.new("L", (8000, 6000), "white"), "JPEG"), (2581, 1936)),
        "clear.png": (saved(picture_of("Rent", "RGBA", (0, 0, 0, 0)), "PNG"), (1200, 90)),
        "web.webp": (saved(picture_of("Rent"), "WEBP"), (1200, 90)),
    }
    for name, (data, size) in photos.items():
        response = download(ana, uploaded(ana, name, data))
        photo = Image.open(io.BytesIO(response.content))
        assert (photo.format, photo.size, dict(photo.getexif())) == ("JPEG", size, {}), name
        assert b"PhoneMaker" not in response.content
        assert min(photo.getpixel((2, 2))) > 240
        assert response["Content-Disposition"].lower().endswith(('.jpg"', '.jpeg"'))


def test_each_unusable_file_is_told_what_to_do_in_both_languages(ana, settings):
    settings.UPLOAD_MEGABYTES = 1
    files = [
        ("empty.pdf", b"", "empty"),
        ("blank.txt", " \n", "empty"),
        ("slides.key", "text", "unsupported"),
        ("old.doc", "text", "old-word"),
        ("really-pdf.docx", pdf_of("Rent"), "misnamed"),
        ("really-word.pdf", word_of("Rent"), "misnamed"),
        ("really-photo.txt", phone_photo(), "misnamed"),
        ("really-heic.txt", SIDEWAYS_HEIC, "misnamed"),
        ("really-text.png", "text", "misnamed"),
        ("cut.pdf", pdf_of("Rent")[:200], "damaged"),
        ("cut.docx", word_of("Rent")[:100], "damaged"),
        ("cut.jpg", phone_photo()[:3000], "damaged"),
        ("locked.pdf", pdf_of("Rent", password="secret"), "locked"),
        ("blank.docx", word_of(""), "no-text"),
        ("bomb.docx", zipped({"word/media/zeros": bytes(61_000_000)}), "too-long"),
        ("long.docx", word_of("a\n" * 200_000), "too-long"),
        ("long.txt", "word " * 100_000, "too-long"),
        ("book.pdf", pdf_of(*["Rent"] * 101), "too-many-pages"),
        ("bomb.png", saved(Image.new("1", (10_000, 9000)), "PNG"), "too-many-pixels"),
        ("just-over.txt", bytes(1_000_001), "too-large"),
        ("far-over.txt", bytes(2_000_000), "too-large"),
    ]
    for name, data, fault in files:
        english, spanish = (upload(ana, name, data, headers={"Accept-Language": code}) for code in ("en", "es"))
        assert (name, code_of(english)) == (name, f"file-{fault}")
        assert english.json()["detail"] != spanish.json()["detail"]
    assert ana.http.post("/api/v1/attachments", {"other": "field"}).status_code == 400
    assert ana.http.post("/api/v1/attachments", {}, content_type="application/json").status_code == 415
    assert not Attachment.objects.exists()


@pytest.mark.parametrize(("length", "megabytes_read"), [([(b"content-length", b"5000000000")], 0), ([], 22)])
def test_an_endless_body_is_refused_without_being_read(transactional_db, ana, length, megabytes_read):
    headers = [(b"host", b"testserver"), (b"authorization", f"Bearer {ana.token}".encode()), *length]
    scope = {"type": "http", "method": "POST", "path": "/api/v1/attachments", "query_string": b"", "headers": headers}
    read, sent = [], []

    async def receive():
        read.append(1)
        return {"type": "http.request", "body": bytes(1_000_000), "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(application(scope, receive, send))

    assert (sent[0]["status"], len(read)) == (413, megabytes_read)


def test_storage_and_the_number_of_files_are_limited_as_stated(ana, settings):
    settings.UPLOAD_STORAGE_MEGABYTES = 1
    ids = [uploaded(ana, "long.txt", "word " * 60_000) for _ in range(3)]

    limits = ana.http.get("/api/v1/me").json()["uploads"]
    assert (limits["bytes_left"], limits["max_files"], ".heic" in limits["suffixes"]) == (100_000, 5, True)
    assert code_of(upload(ana, "long.txt", "word " * 60_000)) == "storage-full"
    assert "up to 5 files" in ana.post({"message": HELP, "attachments": ids * 2}).json()["detail"]
    settings.UPLOAD_MEGABYTES = 0
    assert code_of(upload(ana, "short.txt", "word")) == "uploads-off"


def test_unsent_files_expire_or_make_room_and_sent_ones_stay(ana):
    sent = uploaded(ana)
    ana.send(HELP, attachments=[sent])
    first, *_, last = (uploaded(ana) for _ in range(MOST_UNSENT + 1))
    assert (download(ana, first).status_code, download(ana, last).status_code) == (404, 200)

    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        delete_expired()

    assert [str(content.pk) for content in AttachmentContent.objects.all()] == [sent]


def test_a_file_is_sent_again_only_in_its_conversation_or_after_its_turn_came_to_nothing(ana):
    id = uploaded(ana)
    first = ana.send(HELP, attachments=[id])
    again = ana.send("Once more", attachments=[id])
    assert first.attachments.count() == again.attachments.count() == 1

    elsewhere = {"message": HELP, "attachments": [id]}
    assert code_of(ana.post(elsewhere)) == "unknown-attachment"
    ana.http.post(f"/api/v1/turns/{first.pk}/cancel")
    [copy] = ana.post(elsewhere).json()["attachments"]
    ana.http.delete(f"/api/v1/conversations/{first.conversation_id}")
    assert (download(ana, id).status_code, download(ana, copy["id"]).content.decode()) == (404, EXERCISE)
    assert AttachmentContent.objects.count() == 1


def test_the_files_are_part_of_what_an_idempotency_key_stands_for(ana):
    body, key = {"message": HELP, "attachments": [uploaded(ana)]}, {"Idempotency-Key": "once"}

    assert ana.post(body, key).json()["id"] == ana.post(body, key).json()["id"]
    assert code_of(ana.post({**body, "attachments": [uploaded(ana)]}, key)) == "key-reused"


def test_the_exam_lock_closes_uploads_and_downloads(ana, course):
    id, now = uploaded(ana), timezone.now()
    Blackout.objects.create(course=course, reason="Exam", starts_at=now, ends_at=now + timedelta(hours=1))

    assert upload(ana, "question.txt", EXERCISE).status_code == download(ana, id).status_code == 423
