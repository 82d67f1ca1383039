from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import Permission
from django.core.management import call_command

from console.sign_in import console_user_of
from courses.models import Enrolment, Site
from courses.roster import add_course, enrol
from courses.tokens import issue_token
from domain.vocabulary import Language
from ela import server
from ela.demo_class import add_demo_class
from ela.management.base import ElaCommand
from learners.items import Item
from orchestrator.jobs.running import risk_now

MATERIAL = Path(__file__).parents[2] / "demo_courses"
BANKS = MATERIAL.with_name("demo_banks")
COURSES = [
    ("ACC101", "Cost Accounting", Language.ENGLISH),
    ("PY101", "Introducción a Python", Language.SPANISH),
]
WITH_A_CLASS = "ACC101"


class Command(ElaCommand):
    help = "Run the tutor on this machine, with a demo course in each language."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=server.DEFAULT_PORT, help="0 takes any free port")

    def handle(self, *, port: int, **options: Any) -> None:
        listener = server.listen(server.LOOPBACK, port)
        address = server.address_of(listener)
        links = []
        for code, title, language in COURSES:
            course = add_course(Site.default(), code, title, language)
            call_command("ingest", code, str(MATERIAL / code), stdout=self.stderr)
            call_command("graded", "add", code, str(MATERIAL / "graded" / f"{code}.md"), stdout=self.stderr)
            if not course.items.filter(source=Item.Source.BANK).exists():  # again would undo a withdrawal
                call_command("questions", "import", code, str(BANKS / f"{code}.gift"), "--release", stdout=self.stderr)
            links.append(f"Student, {title}:\n  {address}/chat#token={issue_token(enrol('demo-student', course))}")
            if code == WITH_A_CLASS:
                struggling, is_new = add_demo_class(course)
                if is_new:
                    risk_now(course.site, course)
                made_up = (
                    f"Struggling student (made-up records), {title}:\n  {address}/chat#token={issue_token(struggling)}"
                )
            teacher = enrol("demo-teacher", course, Enrolment.Role.TEACHER)
        links.append(made_up)
        # The demo's one teacher also plays its students, so there is nothing to keep from them.
        console_user_of(teacher.person).user_permissions.add(Permission.objects.get(codename="view_run_contents"))
        links.append(f"Teacher:\n  {address}/admin/enter#token={issue_token(teacher)}")
        server.serve(listener, with_worker=True, banner="\n".join(["", *links, "", "Press Ctrl-C to stop."]))
