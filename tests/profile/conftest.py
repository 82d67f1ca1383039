import pytest

from tests.support import Chat


class Student(Chat):
    def profile(self, **headers):
        return self.http.get("/api/v1/me/profile", headers=headers).json()

    def change(self, **body):
        return self.http.patch("/api/v1/me/profile", body, content_type="application/json")

    def preference(self, name):
        return tuple(self.profile()["preferences"][name].values())

    def notes(self):
        return [note["text"] for note in self.profile()["memories"]]


@pytest.fixture
def ana(transactional_db, student, material):
    return Student(student)
