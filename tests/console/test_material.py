import pytest

from courses.access import EVERYONE, STAFF, module_audience
from knowledge.ingest import ingest_file
from tests.console.staff import signed_in
from tests.knowledge.material import write


@pytest.mark.parametrize(
    ("audience", "words"),
    [
        (EVERYONE, "Everyone in the course"),
        (STAFF, "Staff only"),
        (module_audience(7, restricted=False), "Everyone who can open it in Moodle"),
        (module_audience(7, restricted=True), "Only those who meet its restrictions in Moodle"),
    ],
)
def test_the_list_and_the_page_say_who_may_see_a_document(course, teacher, tmp_path, audience, words):
    document = ingest_file(course, write(tmp_path / "a.md", "Rent is fixed."), None, audience=audience).document
    client, address = signed_in(teacher), "/admin/knowledge/document/"

    assert words in client.get(address).text
    assert words in client.get(f"{address}{document.pk}/change/").text
