"""The command and the console."""

import pytest
from django.core.management import CommandError, call_command

from courses.access import EVERYONE
from learners.graded import Work, store_work, texts_of
from learners.models import GradedWork
from tests.console.staff import signed_in
from tests.graded.test_recognising import QUIZ
from tests.knowledge.material import write

ADDRESS = "/admin/learners/gradedwork/"


def test_work_is_added_replaced_listed_and_removed(transactional_db, course, tmp_path, capsys):
    file = str(write(tmp_path / "work.md", "# Essay 1\n\nClassify ten costs."))

    call_command("graded", "add", "acc101", file, "--closes", "2999-01-31")
    call_command("graded", "add", "acc101", file, "--title", "essay 1", "--help-level", "Steps")
    call_command("graded", "list", "acc101")

    assert capsys.readouterr().out.splitlines()[2:] == ["essay 1\tdeclared\tsteps\topen\tcloses 2999-01-31 23:59"]
    for option, cause in (("--closes=31/01/2999", "not a date"), ("--opens=3000-01-01", "close after it opens")):
        with pytest.raises(CommandError, match=cause):
            call_command("graded", "add", "acc101", file, option)
    call_command("graded", "remove", "acc101", "Essay 1")
    assert not GradedWork.objects.exists()


def test_a_teacher_declares_work_and_sets_levels_in_their_own_course_only(course, other_course, teacher):
    store_work(course, [QUIZ], "quiz")
    store_work(other_course, [Work(9, "quiz", "Cells", ["What is a cell?"], EVERYONE, None, None)], "quiz")
    client, quiz = signed_in(teacher), course.graded_work.get()

    for each in (course, course, other_course):
        client.post(f"{ADDRESS}add/", {"course": each.pk, "title": "Essay", "text": "Classify ten costs."})
    client.post(f"{ADDRESS}{quiz.pk}/change/", {"help_level": "full"})

    essay = GradedWork.objects.get(title="Essay")
    assert (essay.course, texts_of(essay)) == (course, ["Classify ten costs."])
    assert "Classify ten costs." in client.get(f"{ADDRESS}{essay.pk}/change/").text
    assert GradedWork.objects.get(pk=quiz.pk).help_level == "full"
    assert "zeppelin" not in client.get(f"{ADDRESS}{quiz.pk}/change/").text
    assert "Cells" not in client.get(ADDRESS).text
    assert client.post(f"{ADDRESS}{quiz.pk}/delete/", {"post": "yes"}).status_code == 403
    assert client.post(f"{ADDRESS}{essay.pk}/delete/", {"post": "yes"}).status_code == 302
