"""Limits on what is posted, and stored English in the reader's language."""

import asyncio

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from console.frame.body_limits import most_bytes_for
from console.frame.translating import translated
from console.runs.decisions import in_words
from ela.asgi import application
from tests.console.staff import signed_in


@pytest.mark.parametrize(
    ("path", "length", "megabytes_read"),
    [("/admin/course/1/material/upload/", [(b"content-length", b"5000000000")], 0), ("/admin/login/", [], 2)],
)
def test_an_endless_body_is_refused_without_being_read(transactional_db, path, length, megabytes_read):
    headers = [(b"host", b"testserver"), *length]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}
    read, sent = [], []

    async def receive():
        read.append(1)
        return {"type": "http.request", "body": bytes(1_000_000), "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(application(scope, receive, send))

    assert (sent[0]["status"], len(read)) == (413, megabytes_read)


def test_a_teacher_is_told_the_pages_limit(teacher, course):
    file = SimpleUploadedFile("big.txt", bytes(2_000_000))

    refused = signed_in(teacher).post(f"/admin/course/{course.pk}/settings/", {"file": file})

    assert (refused.status_code, "up to 1 MB" in refused.text) == (413, True)
    assert most_bytes_for(f"/admin/course/{course.pk}/material/upload/") == 100_500_000


def test_stored_english_is_translated_and_the_unknown_is_kept():
    stored = "Page 3: hidden.\n100% notes.pdf has more than 500 pages; split it.\nMoodle's own words"

    assert translated(stored) == stored
    with translation.override("es"):
        assert translated(stored).splitlines() == [
            "Página 3: contenido oculto.",
            "100% notes.pdf tiene más de 500 páginas; divídelo.",
            "Moodle's own words",
        ]
        assert translated("has no text to index. Line 2: damaged").endswith(". Línea 2: contenido dañado")
        assert in_words("2 of 5 proposed; a preview") == "2 de 5 propuestos; una vista previa"


def test_an_operator_who_signs_in_lands_in_the_console(client, admin_user, course):
    landed = client.post("/admin/login/", {"username": admin_user.username, "password": "password"}, follow=True)

    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, f"/admin/course/{course.pk}/")


def test_operations_are_not_labelled_as_the_simulated_class(admin_client, course):
    type(course).objects.update(simulated=True)
    pages = (f"/admin/course/{course.pk}/", "/admin/courses/site/", "/admin/models/")

    assert ["Simulated class:" in admin_client.get(page).text for page in pages] == [True, False, False]


def test_an_operator_who_opens_the_sign_in_page_itself_lands_in_the_console(client, admin_user):
    assert client.post("/admin/login/", {"username": "admin", "password": "password"}).url == "/admin/"
