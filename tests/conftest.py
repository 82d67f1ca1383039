import pytest

from courses.models import Enrolment, Site
from courses.roster import add_course, enrol


@pytest.fixture
def course(db):
    return add_course(Site.default(), "ACC101", "Cost Accounting")


@pytest.fixture
def other_course(db):
    return add_course(Site.default(), "BIO101", "Biology")


@pytest.fixture
def student(course):
    return enrol("ana", course)


@pytest.fixture
def classmate(course):
    return enrol("ben", course)


@pytest.fixture
def teacher(course):
    return enrol("helen", course, Enrolment.Role.TEACHER)


@pytest.fixture
def outsider(other_course):
    return enrol("omar", other_course)
