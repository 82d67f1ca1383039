import pytest

from courses.roster import enrol
from courses.tokens import issue_token


@pytest.mark.parametrize("rows", ["enrolment", "accesstoken"])
def test_an_operator_finds_a_whole_username_and_is_told_to_type_it_whole(admin_client, course, rows):
    for username in ("José Pérez", "josé"):
        issue_token(enrol(username, course))

    page = admin_client.get(f"/admin/courses/{rows}/", {"q": " JOSÉ PÉREZ "})

    [found] = page.context["cl"].result_list
    assert "José Pérez" in str(found)
    assert "A whole username" in page.text
