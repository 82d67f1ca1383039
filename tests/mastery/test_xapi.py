import base64
import hashlib
import re
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from courses.models import Course, Enrolment, Person, Site
from learners.mastery import engagement_of, standings
from learners.models import Evidence, XapiActivity, XapiCredential, XapiStatement
from tests.console.staff import signed_in
from tests.support import all_at_once

URL, LAB, CONCEPTS = "/xapi/statements", "https://lab.example/7", "urn:ela:xapi:concepts"
RIGHT = {"success": True}


def ela_xapi(*arguments):
    call_command("xapi", *arguments, stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue().strip()


def send(credential, body, *, method="post", url=URL, version="1.0.3"):
    headers = {
        "Authorization": f"Basic {base64.b64encode(credential.encode()).decode()}",
        "X-Experience-API-Version": version,
    }
    return getattr(Client(), method)(url, body, content_type="application/json", headers=headers)


def statement(verb="answered", result=RIGHT, *, who="ana", name="Lab 7: The Break-Even Points", **others):
    return {
        "id": str(uuid4()),
        "actor": {"account": {"homePage": "https://moodle.example/", "name": who}},
        "verb": {"id": f"http://adlnet.gov/expapi/verbs/{verb}"},
        "object": {"id": LAB, "definition": {"name": {"en-US": name}}},
        "result": result,
        **others,
    }


def voiding(target):
    return statement("voided", None, who="admin", object={"objectType": "StatementRef", "id": target["id"]})


@pytest.fixture
def lab(student):
    return ela_xapi("add", "ACC101", "--name=Lab", "--mail-domain=uni.example")


def test_a_statement_counts_once_however_it_is_sent_again(lab, student, concepts):
    first, unnamed = statement(), statement(id=None, timestamp="2026-03-01T10:00:00+01:00")

    response = send(lab, first)
    again = [
        send(lab, [first, unnamed]),
        send(lab, unnamed),
        send(lab, first, method="put", url=f"{URL}?statementId={first['id']}"),
    ]
    clash = send(lab, [statement(), {**first, "result": {"success": False}}])

    assert (response.json(), response["X-Experience-API-Version"]) == ([first["id"]], "1.0.3")
    assert [each.status_code for each in (*again, clash)] == [200, 200, 204, 409]
    assert {pk: each.answers for pk, each in standings(student.pk).items()} == {concepts[2]: 2}


def test_copies_sent_at_once_count_once(transactional_db, lab):
    one = statement()

    assert all_at_once(4, lambda _: send(lab, one).status_code) == [200] * 4
    assert Evidence.objects.count() == 1


def test_results_become_scores_and_the_rest_only_activity(lab):
    cases = [
        ("answered", {"success": False}, 0),
        ("answered", {"success": False, "score": {"raw": 3, "max": 4}}, 0.75),
        ("completed", {"score": {"raw": 15, "min": 10, "max": 30}}, 0.25),
        ("scored", {"score": {"scaled": -0.5}}, 0),
        ("passed", None, 1),
        ("passed", {"score": {"scaled": 0.9}}, 0.9),
        ("failed", {"score": {"scaled": 0.7}}, 0),
        ("answered", {"response": "an opinion"}, None),
        ("completed", {"score": {"raw": 7}}, None),
        ("terminated", {"score": {"scaled": 0.9}}, None),
        ("experienced", None, None),
    ]

    ids = send(lab, [statement(verb, result) for verb, result, _ in cases]).json()

    scores = dict(Evidence.objects.values_list("key", "score"))
    assert [scores.get(id) for id in ids] == [score for *_, score in cases]
    assert XapiStatement.objects.count() == len(cases)


def test_activity_informs_engagement_and_a_fast_clock_is_not_believed(lab, student):
    def at(days):
        return statement("experienced", None, timestamp=(timezone.now() + timedelta(days=days)).isoformat())

    send(lab, [at(-8), at(-9), at(-10), at(400)])

    assert engagement_of(student.pk) == pytest.approx(1 / 3)
    assert XapiStatement.objects.latest("at").at <= timezone.now()


def test_voiding_withdraws_a_statement_even_if_it_comes_first_but_only_in_its_own_course(
    lab, student, outsider, concepts
):
    early, late = statement(), statement()
    send(lab, early)
    send(ela_xapi("add", "BIO101"), voiding(early))
    assert standings(student.pk)

    responses = [send(lab, [voiding(early), voiding(late)]), send(lab, [early, late])]

    assert [each.status_code for each in responses] == [200, 200]
    assert (standings(student.pk), XapiStatement.objects.count()) == ({}, 0)


def test_an_actor_is_matched_only_to_someone_enrolled(lab, student, classmate, outsider):
    Site.objects.update(moodle_url="https://moodle.example", records_token="token")
    Person.objects.filter(username="ana").update(moodle_id=42)
    Enrolment.objects.filter(pk=classmate.pk).update(active=False)
    known = [
        statement(who=" ANA"),
        statement(who=42),
        statement(actor={"mbox": "mailto:Ana@uni.example"}),
        statement(actor={"mbox_sha1sum": hashlib.sha1(b"mailto:ana@uni.example").hexdigest()}),
    ]
    unknown = [
        *(statement(who=name) for name in ("ben", "omar", "nobody")),
        statement(actor={"mbox": "mailto:ana@elsewhere.example"}),
        statement(actor={"account": {"homePage": "https://lab.example", "name": "42"}}),
        statement(actor={"objectType": "Group", "account": {"name": "ana"}}),
        statement(actor={"name": "ana"}),
    ]

    assert send(lab, known).status_code == 200
    assert [error["pointer"] for error in send(lab, unknown).json()["errors"]] == [f"#/{n}/actor" for n in range(7)]
    assert (student.evidence.count(), Evidence.objects.count(), Person.objects.count()) == (4, 4, 3)


def test_a_fault_is_named_and_nothing_of_its_batch_is_stored(lab, concepts):
    faults = {
        "JSON object": 7,
        "verb: Field required": {key: value for key, value in statement().items() if key != "verb"},
        "id: Input should be a valid UUID": statement(id="7"),
        "result/score/scaled": statement(result={"score": {"scaled": 80}}),
        "between `min` and `max`": statement(result={"score": {"raw": 11, "max": 10}}),
        "timestamp": statement(timestamp="0001-01-01T00:00:00+05:00"),
        "object/id: It holds a control": statement(object={"id": "a\x00"}),
        "object/id": statement(object={"id": "a\ud800"}),
        "`object.id` is required": statement(object={}),
        "must be a StatementRef": statement("voided"),
        "no concept 'alchemy'": statement(context={"extensions": {CONCEPTS: "alchemy"}}),
    }
    for cause, fault in faults.items():
        response = send(lab, [statement(), fault])

        assert response.status_code == 400
        assert re.match(f"Statement 2 of 2.*{cause}", response.json()["detail"]), response.json()
    assert [model.objects.count() for model in (Evidence, XapiStatement, XapiActivity)] == [0, 0, 0]


def test_requests_are_refused_without_a_live_credential_or_past_a_limit(lab):
    key, one = lab.partition(":")[0], statement()
    assert [send(wrong, one).status_code for wrong in ("", f"{key}:wrong", f"x{lab}")] == [401] * 3
    assert Client().post(URL, headers={"Authorization": "Basic é="}).status_code == 401
    assert [send(lab, one, version=version).status_code for version in ("", "0.95", "2.0.0")] == [400, 400, 200]
    assert [send(lab, body).status_code for body in ("{", [one] * 101, " " * 1_000_001, [])] == [400, 413, 413, 200]
    assert send(lab, one, method="put").status_code == 400
    assert Client().options(URL)["Access-Control-Allow-Origin"] == "*"
    assert "1.0.3" in Client().get("/xapi/about").json()["version"]
    Course.objects.update(enabled=False)
    assert send(lab, one).status_code == 403

    ela_xapi("revoke", "ACC101", key)

    assert (send(lab, one).status_code, ela_xapi("list", "ACC101")) == (401, f"{key}\tLab\trevoked")


def test_a_teachers_map_outranks_the_extension_which_outranks_the_name(lab, student, teacher, outsider, concepts):
    def counts():
        return {pk: each.answers for pk, each in standings(student.pk).items()}

    stated = {"extensions": {CONCEPTS: ["Variable Costs"]}}
    send(lab, [statement(name="<b>Break-even point</b>\x00\ud800"), statement(context=stated)])
    assert counts() == {concepts[2]: 1, concepts[0]: 1}
    console, pages = signed_in(teacher), "/admin/learners/xapiactivity/"
    page = f"{pages}{XapiActivity.objects.get().pk}/change/"
    assert "&lt;b&gt;Break-even" in console.get(pages).text
    assert console.get(page).status_code == 200

    console.post(page, {"name": "Lab", "concepts": [concepts[1]]})
    send(lab, statement(context=stated))

    assert counts() == {concepts[1]: 3}
    assert "already exists" in console.post(f"{pages}add/", {"course": student.course_id, "iri": LAB}).text
    assert (
        console.post(f"{pages}add/", {"course": student.course_id, "iri": "urn:2", "concepts": concepts}).status_code
        == 302
    )
    assert XapiActivity.objects.get(iri="urn:2").concepts.count() == 3


def test_a_teacher_makes_and_revokes_credentials_for_their_own_course_only(student, teacher, other_course):
    console, pages = signed_in(teacher), "/admin/learners/xapicredential/"
    foreign = ela_xapi("add", "BIO101").partition(":")[0]

    console.post(f"{pages}add/", {"course": other_course.pk, "name": "Not mine"})
    shown = console.post(f"{pages}add/", {"course": teacher.course_id, "name": "VR"}).text
    _, key, secret = re.findall("<code>(.*?)</code>", shown)

    assert send(f"{key}:{secret}", statement()).status_code == 200
    assert secret not in str(list(XapiCredential.objects.values()))
    assert foreign not in console.get(pages).text
    console.post(
        pages, {"action": "revoke", "_selected_action": list(XapiCredential.objects.values_list("pk", flat=True))}
    )
    assert dict(XapiCredential.objects.values_list("key", "revoked")) == {foreign: False, key: True}
