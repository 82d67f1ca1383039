import pytest

from orchestrator.term.erasing import erase_enrolment
from orchestrator.term.inheriting import inherit
from tests.support import Chat
from toolbox import audit
from toolbox.consent import servers_agreed
from toolbox.models import AuditEntry, ToolConsent, ToolServer

SERVERS = "/api/v1/me/tool-servers"


def add(course, name, trust):
    address = "https://user:secret@library.example.edu/secret/mcp"
    return course.tool_servers.create(site=course.site, name=name, address=address, trust=trust)


@pytest.fixture
def loans(course):
    return add(course, "Loans", "C")


def answer(enrolment, server, agreed):
    return Chat(enrolment).http.put(f"{SERVERS}/{server.pk}", {"agreed": agreed}, content_type="application/json")


def test_a_student_is_told_each_servers_name_and_host_and_no_more(course, student, loans):
    books, chat = add(course, "Books", "A"), Chat(student)

    assert chat.http.get(SERVERS).json()["servers"] == [
        {"id": books.pk, "name": "Books", "host": "library.example.edu", "asks": False, "agreed": False},
        {"id": loans.pk, "name": "Loans", "host": "library.example.edu", "asks": True, "agreed": False},
    ]
    assert chat.http.get("/api/v1/me").json()["tool_servers"] == chat.http.get(SERVERS).json()["servers"]


def test_consent_is_ones_own_is_logged_once_and_can_be_withdrawn(student, classmate, loans):
    answer(student, loans, True)
    assert answer(student, loans, True).json()["servers"][0]["agreed"]
    assert (servers_agreed(student), servers_agreed(classmate)) == ({loans.pk}, set())

    answer(student, loans, False)
    assert servers_agreed(student) == set()
    assert list(AuditEntry.objects.order_by("number").values_list("action", flat=True)) == ["consented", "withdrew"]


def test_it_can_be_withdrawn_while_the_server_is_switched_off(course, student, loans):
    answer(student, loans, True)
    course.tool_servers.clear()

    assert answer(student, loans, False).json() == {"servers": []}
    assert not ToolConsent.objects.exists()


def test_only_a_student_of_the_course_can_agree_and_only_to_a_server_that_asks(
    course, student, teacher, outsider, loans
):
    tries = [(teacher, loans), (outsider, loans), (student, add(course, "Books", "A")), (student, ToolServer(10**30))]

    assert [answer(who, server, True).status_code for who, server in tries] == [404] * 4
    assert answer(student, loans, "perhaps").status_code == 400
    assert not ToolConsent.objects.exists()


def test_a_copy_inherits_servers_without_consents_and_erasure_leaves_the_chain_whole(
    course, other_course, student, loans
):
    answer(student, loans, True)

    inherit(course, other_course, "helen")
    assert list(other_course.tool_servers.all()) == [loans]
    assert not ToolConsent.objects.filter(enrolment__course=other_course).exists()

    erase_enrolment(student)
    assert (ToolConsent.objects.count(), audit.verify().last_number) == (0, 1)
