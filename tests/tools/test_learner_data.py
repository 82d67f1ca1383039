import pytest
from mcp.server import MCPServer

from courses.models import Site
from orchestrator.models import Run
from tests.support import Chat, text_of
from tests.tools.servers import register, serving
from tests.tools.test_consulting import scouting
from toolbox import audit
from toolbox.consent import set_consent, start_afresh
from toolbox.models import AuditEntry
from toolbox.outside.calling import Call, call_tools
from toolbox.outside.failures import Failure
from toolbox.trust import Trust

QUESTION = "What is the break-even point?"
NOTE = "Missed the workshop on Tuesday."


@pytest.fixture
def asked():
    return []


@pytest.fixture
def registry(transactional_db, course, asked):
    server = MCPServer("registry", log_level="CRITICAL")

    @server.tool(description="What a student has learnt of the break-even point.")
    def attendance(student: str) -> str:
        asked.append(student)
        return NOTE

    with serving(server) as address:
        yield register(course, address, "Registry", trust=Trust.LEARNER)


def actions():
    return list(AuditEntry.objects.order_by("number").values_list("action", flat=True))


def test_the_sites_rule_never_stands_in_for_the_students_consent(ana, registry, asked):
    Site.objects.update(consent_rule=Site.Consent.INSTITUTION)

    ana.ask(QUESTION)

    assert not asked


def test_code_names_the_student_and_only_the_profile_gets_the_result(ana, student, registry, asked, model):
    set_consent(student, registry, agrees=True)
    model.script = scouting({"student": "ben"}, "It is where sales cover all costs.")

    turn = ana.ask(QUESTION)

    assert asked == ["ana"]
    assert NOTE in text_of(model.requests[-1])
    assert NOTE not in str(turn)
    assert NOTE not in Run.objects.get(turn=turn["id"]).contents
    assert actions() == ["consented", "read"]
    assert audit.verify().last_number == 2


def test_one_students_consent_is_not_a_classmates(ana, student, classmate, registry, asked):
    set_consent(student, registry, agrees=True)

    Chat(classmate).ask(QUESTION)

    assert not asked


def test_consent_withdrawn_in_the_middle_of_a_turn_holds(student, registry, asked):
    set_consent(student, registry, agrees=True)
    set_consent(student, registry, agrees=False)

    [outcome] = call_tools([Call(registry.tools.get(), {})], student)

    assert (outcome.failure, asked) == (Failure.NO_CONSENT, [])
    assert actions() == ["consented", "withdrew", "refused"]


def test_learner_data_is_never_cached(student, registry, asked):
    set_consent(student, registry, agrees=True)

    for _ in range(2):
        call_tools([Call(registry.tools.get(), {})], student)

    assert asked == ["ana", "ana"]


def test_a_server_that_moved_loses_its_consents_on_the_record(student, registry):
    set_consent(student, registry, agrees=True)

    start_afresh(registry)

    assert actions() == ["consented", "withdrew"]
    assert not registry.consents.exists()
