"""The files that the demo's courses are made of."""

from io import TextIOBase
from pathlib import Path

from django.core.management import call_command
from django.core.management.base import OutputWrapper

from courses.models import Course
from learners.items import Item

MATERIAL = Path(__file__).with_name("demo_courses")
BANKS = MATERIAL.with_name("demo_banks")


def stock(course: Course, subject: str, *extra_files: Path, log: TextIOBase | OutputWrapper) -> None:
    """Give the course the material, graded work and questions of the demo course with the code `subject`."""
    streams = {"stdout": log, "stderr": log}
    call_command("ingest", course.code, *map(str, [MATERIAL / subject, *extra_files]), **streams)
    call_command("graded", "add", course.code, str(MATERIAL / "graded" / f"{subject}.md"), **streams)
    if not course.items.filter(source=Item.Source.BANK).exists():  # again would undo a withdrawal
        call_command("questions", "import", course.code, str(BANKS / f"{subject}.gift"), "--release", **streams)
