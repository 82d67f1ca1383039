from uuid import uuid4

import pytest

from orchestrator.models import Handoff
from tests.console.staff import signed_in
from tests.support import Chat


class Asker(Chat):
    """A student who can also turn to their teachers."""

    def hand_over(self, note="Could you explain this?", **fields):
        body = {"note": note, "consent": True, "start": self.conversation is None, **fields}
        path = f"/api/v1/conversations/{self.conversation or uuid4()}/handoffs"
        response = self.http.post(path, body, content_type="application/json")
        self.conversation = response.json().get("conversation", self.conversation)
        return response

    def withdraw(self, handoff):
        return self.http.delete(f"/api/v1/handoffs/{handoff['id']}")

    def read(self, handoff, reply):
        path = f"/api/v1/handoffs/{handoff['id']}"
        return self.http.patch(path, {"read": reply["id"]}, content_type="application/json")

    @property
    def state(self):
        return self.http.get(f"/api/v1/conversations/{self.conversation}/handoffs").json()

    @property
    def teacher(self):
        return self.http.get("/api/v1/me").json()["teacher"]


def page_of(handoff):
    return f"/admin/courses/inboxitem/{Handoff.objects.get(pk=handoff['id']).item_id}/change/"


def answer(console, handoff, text="Start from the **margin**."):
    return console.post(page_of(handoff), {"action": "reply", "text": text}, follow=True)


@pytest.fixture
def ana(transactional_db, student):
    """Her course has no material, so the tutor never has an answer for her."""
    return Asker(student)


@pytest.fixture
def helen(transactional_db, teacher):
    return signed_in(teacher)
