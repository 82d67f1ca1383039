import zlib
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from courses.tokens import issue_token

GZIP = {"Accept-Encoding": "gzip"}


def unzipped(response):
    """Only the first archive, as some browsers read it."""
    return zlib.decompressobj(wbits=31).decompress(response.content)


@pytest.mark.parametrize("name", ["chat/main.js", "chat/theme.css", "admin/js/vendor/jquery/jquery.js"])
def test_a_static_file_is_compressed_for_a_browser_that_accepts_it_and_can_be_revalidated(client, name):
    written = Path(finders.find(name)).read_bytes()

    response = client.get(f"/static/{name}", headers=GZIP)

    assert unzipped(response) == client.get(f"/static/{name}").content == written
    assert (int(response["Content-Length"]), response["Vary"]) == (len(response.content), "Accept-Encoding")
    assert client.get(f"/static/{name}", headers={**GZIP, "If-None-Match": response["ETag"]}).status_code == 304
    assert client.head(f"/static/{name}", headers=GZIP).status_code == 200


def test_the_loader_is_under_ten_kilobytes_on_the_wire(client):
    assert len(client.get("/static/chat/widget.js", headers=GZIP).content) < 10_000


def test_the_page_is_compressed_and_an_event_stream_is_not(client, ana, student):
    turn = ana.ask("What is the break-even point?")

    events = client.get(
        f"/api/v1/turns/{turn['id']}/events", headers={**GZIP, "Authorization": f"Bearer {issue_token(student)}"}
    )

    assert (events["Content-Type"].split(";")[0], events.get("Content-Encoding")) == ("text/event-stream", None)
    assert unzipped(client.get("/chat", headers=GZIP)).startswith(b"<!doctype html>")
