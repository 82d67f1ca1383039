"""Every address of the console, tried by people who have no business with this course or this student."""

import gc
import re
from dataclasses import dataclass
from pprint import pformat

import pytest
from django.contrib import admin
from django.db import connection
from django.http import HttpResponse
from django.test import Client

from bench.console_rows import fill_gaps
from bench.console_walk import addresses, first_rows, models_walked
from console.frame.access import current_course
from console.frame.admins import CourseScopedAdmin
from console.frame.reads import pseudonym
from courses.models import Course, Enrolment, Group, InboxItem, Person, Site
from courses.roster import add_course, enrol
from courses.tokens import issue_token
from knowledge.graph import build_graph
from learners.models import Mastery
from orchestrator.models import Attachment, Conversation, Handoff, Turn
from tests.console.staff import signed_in
from tests.console.walking import lookups, offered_by, state_of, text_of
from tests.knowledge.graph.support import MARGINS, teach

pytestmark = pytest.mark.filterwarnings("error::django.core.paginator.UnorderedObjectListWarning")

OF_THE_STUDENT = ["zenobia", "quillfeather", "marmalade"]
OF_THE_COURSE = ["acc101", "cost accounting", "overhead", "xylograph"]


@dataclass
class Walk:
    pages: list
    posts: list
    seen: str  # by the course's own teacher
    closed: list  # to them


def trespasses(client, walk, course, words, skipping=""):
    """What the client saw of `words`, and where it changed the course, which is read again only after a write."""
    before, found, writes = state_of(course), [], []

    def note_writes(execute, sql, *rest):
        writes.extend(re.findall(r'^(?:INSERT|UPDATE|DELETE)[A-Z ]*"(?!django_|courses_staffread)', sql))
        return execute(sql, *rest)

    for address, data in [*((page, None) for page in walk.pages), *walk.posts]:
        if skipping and address.startswith(skipping):
            continue
        with connection.execute_wrapper(note_writes):
            response = client.get(address) if data is None else client.post(address, data)
        text = (text_of(response) + response.get("Content-Disposition", "")).lower()
        client.cookies.pop("messages", None)  # they repeat the last address on the next page
        sent = f"{address} {data}".lower()
        found += [(address, word) for word in words if word in text and word not in sent]
        if writes and (after := state_of(course)) != before:
            found.append((address, data))
            before = after
        if writes:  # this course's settings, sent to the visitor's own course, give that one its title
            Course.objects.filter(code="BIO101").update(title="Biology")
        writes.clear()
    return found


@pytest.fixture
def material(course, tmp_path):
    teach(course, tmp_path, f"{MARGINS}\n\n# Overhead\n\n**Overhead** is the indirect cost of running a factory.\n")


@pytest.fixture
def quick_frame(monkeypatch):
    """Most of a request's time goes to the sidebar, so it is made once for each visitor and course."""
    each_context, frames = admin.site.each_context, {}

    def remembered(request):
        key = request.user.pk, current_course(request)
        if key not in frames:
            frames[key] = each_context(request)
        return dict(frames[key])

    monkeypatch.setattr(admin.site, "each_context", remembered)
    monkeypatch.setattr("console.frame.framing.notice", lambda _, title, text, code: HttpResponse(text, status=code))
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *args, **kwargs: None)
    gc.freeze()  # or the collector goes through every loaded library, again and again
    yield
    gc.unfreeze()


@pytest.fixture
def walk(ana, model, course, student, teacher, quick_frame):
    Person.objects.filter(pk=student.person_id).update(username="zenobia", full_name="Zenobia Quillfeather")
    build_graph(course, None)
    ana.rate(ana.ask("What is overhead in my marmalade factory?"), False)
    ana.ask("Who invented marmalade?")
    item = InboxItem.objects.create(course=course, student=student.person, kind="handoff")
    Handoff.objects.create(conversation_id=ana.conversation, last_turn=2, note="marmalade", item=item)
    ana.ask_afresh("I want to kill myself over marmalade")
    ana.ask_afresh("How do I bake a marmalade cake?")
    fill_gaps([*models_walked(), Attachment, Mastery], [course, student, student.person], "xylograph")
    rows = first_rows() | {each: list(each.objects.all()) for each in (InboxItem, Conversation)}
    scoped = [each for each, page in admin.site._registry.items() if isinstance(page, CourseScopedAdmin)]
    for each in scoped:
        path = admin.site.get_model_admin(each).course_path
        assert each._default_manager.filter(**{path: course.pk}).exists(), f"{each} has no row to test"

    elsewhere = add_course(Site.default(), "BIO101", "Biology")
    pages, client = [*addresses(rows, [course, elsewhere]), *lookups("o")], signed_in(teacher)
    links, posts, seen, closed = {}, {}, "", []
    for page in pages:
        response = client.get(page)
        if response.status_code == 403:
            closed.append(page)
        elif response.status_code == 200:
            seen += (text := text_of(response)).lower()
            its_links, its_posts = offered_by(page, text)
            links, posts = its_links | links, its_posts | posts

    def both_ways(address):
        """Also under the address of the visitor's own course."""
        return {address, address.replace(f"/admin/course/{course.pk}/", f"/admin/course/{elsewhere.pk}/")}

    return Walk(
        pages=list(dict.fromkeys([*pages, *(each for link in links.values() for each in both_ways(link))])),
        posts=[
            *((page, {"post": "yes"}) for page in pages if "?" not in page),
            *((each, data) for address, data in posts.values() for each in both_ways(address)),
        ],
        seen=seen,
        closed=closed,
    )


def test_nobody_finds_or_changes_what_is_not_theirs(walk, course, student, classmate, admin_client):
    """One test, since the walk takes long to prepare."""
    ids = [str(pk) for model in (Turn, Conversation) for pk in model.objects.values_list("pk", flat=True)]
    pseudonyms = [pseudonym(pk).lower() for pk in Conversation.objects.values_list("pk", flat=True)]
    private = [*OF_THE_STUDENT, *ids, *pseudonyms]

    Course.objects.filter(pk=course.pk).update(separate_groups=True)
    assistant = enrol("tom", course, Enrolment.Role.ASSISTANT)
    Group.objects.create(course=course, moodle_id=101, name="Morning").members.add(assistant, classmate)
    Group.objects.create(course=course, moodle_id=102, name="Evening").members.add(student)
    stranger = enrol("olga", Course.objects.get(code="BIO101"), Enrolment.Role.TEACHER)
    as_student = Client(headers={"Authorization": f"Bearer {issue_token(student)}"})

    found = {
        "stranger": trespasses(signed_in(stranger), walk, course, private + OF_THE_COURSE),
        "assistant": trespasses(signed_in(assistant), walk, course, private, f"/admin/course/{stranger.course_id}/"),
    }

    own_preview = f"/admin/course/{course.pk}/preview/"  # it adds the assistant's stand-in student
    found["assistant"] = [each for each in found["assistant"] if each[0] != own_preview or isinstance(each[1], str)]
    assert found == {"stranger": [], "assistant": []}, pformat(found)
    assert [word for word in OF_THE_STUDENT + OF_THE_COURSE if word not in walk.seen] == []
    assert [page for page in walk.closed if admin_client.get(page).status_code >= 500] == []
    assert {page for page in walk.pages if as_student.get(page).status_code != 302} == {"/admin/enter", "/admin/login/"}
