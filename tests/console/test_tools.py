import re

import pytest
from django.contrib.admin.models import LogEntry
from mcp.server import MCPServer

from console.runs.decisions import in_words
from courses.models import Enrolment, Site
from courses.roster import enrol
from orchestrator.term.erasing import erase_enrolment
from tests.console.staff import signed_in
from tests.tools.servers import register, serving
from toolbox import audit
from toolbox.consent import set_consent
from toolbox.models import AuditEntry, ToolServer
from toolbox.outside.commands import Command
from toolbox.outside.failures import Failure

SERVERS, LOG = "/admin/toolbox/toolserver/", "/admin/toolbox/auditentry/"
TOKEN = "s3cret-token"


@pytest.fixture(scope="module")
def address():
    library = MCPServer("Library")

    @library.tool(description="Finds a <b>book</b>.")
    def find_book(title: str) -> str:
        return title

    @library.tool(description="Lists a reader's loans.")
    def loans(student: str) -> str:
        return student

    with serving(library) as address:
        yield address


@pytest.fixture
def save(transactional_db, course, admin_client, address):
    def save(server=None, **fields):
        usual = {"name": "Library", "site": course.site_id, "address": address, "trust": "A", "authority": "web"}
        limits = {"active": "on", "timeout_seconds": 30, "cache_minutes": 60, "identity_argument": "student"}
        page = f"{SERVERS}{server.pk}/change/" if server else f"{SERVERS}add/"
        return admin_client.post(page, usual | limits | fields, follow=True)

    return save


def approved(server):
    return sorted(tool.name for tool in server.tools.all() if tool.is_approved)


def buttons(page, name):
    return re.findall(rf'name="{name}" value="([^"]+)"', page.text)


def test_saving_shows_the_tools_as_text_and_never_the_token(save, admin_client):
    page = save(token=TOKEN)

    server = ToolServer.objects.get()
    assert "2 tools wait for approval" in page.text
    assert "Finds a &lt;b&gt;book&lt;/b&gt;." in page.text
    assert (server.token, approved(server)) == (TOKEN, [])
    others = [admin_client.get(f"{SERVERS}{rest}") for rest in ("", f"{server.pk}/change/", f"{server.pk}/history/")]
    assert [each.status_code for each in others] == [200] * 3
    assert not any(TOKEN in each.text for each in [page, *others, save(server, token=TOKEN, name="")])


def test_a_wrong_address_is_saved_and_explained(save, address):
    page = save(address=f"{address}/nothing")

    assert "did not answer as an MCP server" in page.text
    assert "Failing" in page.text


def test_what_cannot_work_is_refused(save, settings):
    settings.MCP_SERVERS = {"Local": Command(command="true")}
    save(name="Taken")

    for fault in [
        {"address": ""},
        {"address": "python server.py"},
        {"trust": "B"},
        {"authority": "teacher"},
        {"token": "Bearer señal"},
        {"name": "Taken"},
        {"name": "Local"},
        {"cache_minutes": 10**9},
    ]:
        assert list(save(**fault).context["adminform"].form.errors) == list(fault)
    save()
    assert "<b>C:</b> Knows about students" in save(name="").text
    assert "Another server has this name" in save(ToolServer.objects.get(name="Library"), name="Taken").text


def test_only_the_version_shown_is_approved_and_approval_can_be_withdrawn(save, admin_client):
    page, server = save(), ToolServer.objects.get()
    here = page.request["PATH_INFO"]
    server.tools.filter(name="loans").update(digest="since changed")

    page = admin_client.post(here, {"approve": buttons(page, "approve")[0]}, follow=True)
    assert approved(server) == ["find_book"]
    assert "changed while you were reading" in page.text

    admin_client.post(here, {"withdraw": buttons(page, "withdraw")[0]})
    assert approved(server) == []
    assert "withdrawn: find_book" in LogEntry.objects.latest("pk").change_message


def test_an_operator_is_shown_a_tool_that_changed(course, address, admin_client):
    server = register(course, address)
    assert "sidebar-count" not in admin_client.get(SERVERS).text
    server.tools.filter(name="loans").update(approved_digest="an earlier one")

    page = admin_client.post(f"{SERVERS}{server.pk}/tools/", {"check": ""}, follow=True)

    assert "Changed since it was approved" in page.text
    assert "sidebar-count" in page.text


@pytest.mark.parametrize(
    ("change", "token", "afresh"),
    [
        ({"name": "Renamed"}, TOKEN, False),
        ({"remove_token": "on"}, "", False),
        ({"trust": "A"}, TOKEN, True),
        ({"identity_argument": "title"}, TOKEN, True),
        ({"address": "?elsewhere"}, "", True),
    ],
)
def test_approvals_consents_and_the_token_do_not_follow_a_server_that_becomes_another(
    save, course, student, address, change, token, afresh
):
    server = register(course, address, "Library", trust="C", token=TOKEN)
    set_consent(student, server, agrees=True)

    save(server, **{"trust": "C"} | change | {"address": address + change.get("address", "")})

    server.refresh_from_db()
    assert (server.token, not approved(server), not server.consents.exists()) == (token, afresh, afresh)


def test_a_configured_command_is_listed_and_cannot_be_given_an_address(save, settings, admin_client):
    settings.MCP_SERVERS = {"Local": Command(command="false", args=["--key=hush"], env={"KEY": "hush"})}
    assert "A command on this server" in admin_client.get(SERVERS).text

    page = save(ToolServer.objects.get(), trust="C")

    assert list(ToolServer.objects.values_list("name", "address", "trust")) == [("Local", "", "A")]
    assert "Its command did not start" in page.text
    assert "hush" not in page.text


def test_a_teacher_switches_a_server_on_sees_only_approved_tools_and_is_logged(course, other_course, teacher, address):
    server, client, here = register(other_course, address), signed_in(teacher), f"/admin/course/{course.pk}/tools/"
    server.tools.filter(name="loans").update(approved_digest="")

    page = client.post(here, {"on": server.pk}, follow=True).text

    assert list(course.tool_servers.all()) == [server]
    assert ("Find book" in page, "loans" in page, address in page) == (True, False, False)
    assert re.search(r"helen</td>\s*<td>Switched on “Encyclopedia”", page)
    assert "Added tool server" in client.get(f"/admin/courses/course/{course.pk}/history/").text
    client.post(here, {"off": server.pk})
    assert list(server.courses.all()) == [other_course]


def test_staff_reach_no_other_sites_server_and_no_operators_page(course, teacher):
    foreign = ToolServer.objects.create(site=Site.objects.create(slug="far"), name="Foreign")
    own = ToolServer.objects.create(site=course.site, name="Own")
    client, here = signed_in(teacher), f"/admin/course/{course.pk}/tools/"
    assistant = signed_in(enrol("tom", course, Enrolment.Role.ASSISTANT))

    assert "Foreign" not in client.get(here).text
    assert [client.post(here, {"on": pk}).status_code for pk in (foreign.pk, "x")] == [404, 404]
    assert assistant.post(here, {"on": own.pk}).status_code == 403
    assert {client.get(page).status_code for page in (SERVERS, f"{SERVERS}{own.pk}/tools/", LOG)} == {403}
    assert not course.tool_servers.exists()


def test_the_log_names_students_until_they_are_erased_and_says_whether_it_holds(student, classmate, admin_client):
    audit.record(student, "Library: loans")
    audit.record(classmate, "Library: fines")
    found = admin_client.get(LOG, {"q": "ana"}).text
    assert ("loans" in found, "fines" in found) == (True, False)

    erase_enrolment(student)
    page = admin_client.get(LOG).text
    assert ("The chain holds" in page, "(erased)" in page, ">ana<" in page) == (True, True, False)

    AuditEntry.objects.filter(number=1).update(tool="Nothing")
    assert "Entry 1 has been changed." in admin_client.get(LOG).text


def test_a_long_log_is_verified_on_request(student, admin_client, monkeypatch):
    monkeypatch.setattr("console.tools.audit_log.MOST_VERIFIED_UNASKED", 0)
    audit.record(student, "Library: loans")

    assert "The chain holds" not in admin_client.get(LOG).text
    assert "The chain holds" in admin_client.post(LOG, {"verify": ""}).text


def test_a_run_has_words_for_every_failure():
    assert [failure for failure in Failure if in_words(f"loans: {failure}") == f"loans: {failure}"] == []
