import csv
import gzip
import random
from datetime import timedelta

from django.utils import timezone

from courses.models import Course
from learners.models import Assessment, Submission

DUE_DAYS = (14, 35, 49, 100)


def days(number):
    return timedelta(days=number)


def set_dates(course, start, length=140):
    course.starts_at, course.ends_at = start, start + days(length)
    Course.objects.filter(pk=course.pk).update(starts_at=course.starts_at, ends_at=course.ends_at)


def on_day_56(course):
    set_dates(course, timezone.now() - days(56))


def hand_in(enrolment, *scores):
    """One score for each piece of work, handed in two days early; None for what is not handed in."""
    course = enrolment.course
    for number, due_day in enumerate(DUE_DAYS):
        due, score = course.starts_at + days(due_day), (*scores, None, None, None, None)[number]
        details = {"kind": "assign", "name": f"Essay <{number + 1}>", "due_at": due, "weight": 0.25}
        assessment, _ = Assessment.objects.get_or_create(course=course, module_id=number, defaults=details)
        done = None if score is None else due - days(2)
        row = {"due_at": due, "submitted_at": done, "graded_at": done, "score": score}
        Submission.objects.update_or_create(enrolment=enrolment, assessment=assessment, defaults=row)


def made_up_tables(first_student, count=120):
    """In OULAD's format. Weaker students hand in less, later and worse; module BBB has nothing due before day 90."""
    chance = random.Random(first_student)
    dates = {"AAA": [20, 50, 70, ""], "BBB": [90]}
    tables = {"courses": [], "assessments": [], "students": [], "student_assessments": []}
    for module, own in dates.items():
        code = {"code_module": module, "code_presentation": "2020J"}
        tables["courses"].append(code | {"module_presentation_length": 200})
        work = {int(f"{len(own)}00{number}"): date for number, date in enumerate(own)}
        tables["assessments"] += [code | {"id_assessment": key, "date": work[key], "weight": 12.5} for key in work]
        for student in range(first_student, first_student + (count if module == "AAA" else 5)):
            skill = chance.random()
            result = "Pass" if skill + chance.gauss(0, 0.15) > 0.45 else chance.choice(["Fail", "Withdrawn"])
            left = chance.choice([10, 60, 61, 150]) if result == "Withdrawn" else ""
            outcome = {"final_result": result, "date_unregistration": left}
            tables["students"].append(code | {"id_student": student} | outcome)
            for key, date in work.items():
                if chance.random() < 0.6 + skill / 2:
                    day, score = (date or 190) + round(12 - 24 * skill), round(30 + 50 * skill + chance.random() * 20)
                    row = {"date_submitted": day, "is_banked": 0, "score": score}
                    tables["student_assessments"].append({"id_assessment": key, "id_student": student} | row)
    return tables


def write_folder(folder, tables, ending=".csv", encoding="utf-8", **dialect):
    folder.mkdir()
    for name, rows in tables.items():
        opener = gzip.open if ending.endswith("gz") else open
        with opener(folder / f"{name}{ending}", "wt", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)
    return folder
