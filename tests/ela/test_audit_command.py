from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone
from mcp.server import MCPServer

from ela.doctor.findings import Level
from ela.doctor.tool_servers import check_tool_servers
from tests.tools.servers import register, serving
from toolbox import audit
from toolbox.models import AuditEntry, AuditHead


def verify(*noted):
    call_command("audit", "verify", *noted, stdout=(printed := StringIO()), stderr=StringIO())
    return printed.getvalue().strip()


def test_it_prints_a_head_that_a_longer_log_still_matches(student):
    assert verify() == ""
    audit.record(student, "loans")
    noted = verify()
    audit.record(student, "fines")

    assert (noted[:2], verify(noted)[:2]) == ("1:", "2:")


def test_it_fails_on_a_changed_entry_a_rewritten_log_and_a_garbled_head(student):
    audit.record(student, "loans")
    noted = verify()

    AuditEntry.objects.update(tool="nothing")
    with pytest.raises(CommandError, match="Entry 1 has been changed"):
        verify()

    AuditEntry.objects.all().delete()
    AuditHead.objects.all().delete()
    audit.record(student, "nothing")
    with pytest.raises(CommandError, match="not the one that was noted"):
        verify(noted)
    with pytest.raises(CommandError, match="as this command printed it"):
        verify(noted[:-1])


def test_expired_entries_go_and_a_head_among_them_is_not_passed_off_as_compared(student, settings):
    heads = []
    for age in (settings.AUDIT_DAYS + 3, settings.AUDIT_DAYS + 2, settings.AUDIT_DAYS - 1):
        with time_machine.travel(timezone.now() - timedelta(age)):
            audit.record(student, "loans")
        heads.append(verify())

    audit.prune_expired()

    assert (AuditEntry.objects.get().number, verify(heads[1])) == (3, heads[2])
    with pytest.raises(CommandError, match="no longer kept"):
        verify(heads[0])


def test_the_doctor_names_a_failing_server_and_its_fix(course):
    with serving(MCPServer("Library")) as address:
        register(course, address, "Good")
        register(course, f"{address}/nothing", "Lost")
        good, lost = check_tool_servers(course.site)

    assert (good.level, lost.level) == (Level.OK, Level.WARNING)
    assert "“Lost” is failing" in lost.text
    assert "/mcp" in lost.fix
