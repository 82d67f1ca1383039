from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Permission

from console.sign_in import console_user_of
from courses.models import Enrolment, Site
from courses.roster import add_course, enrol
from courses.tokens import issue_token
from domain.vocabulary import Language
from ela import listening, server
from ela.demo_class import add_demo_class
from ela.demo_material import stock
from ela.management.base import ElaCommand
from ela.simulated_class.course import TEACHER, is_finished, simulated_course
from ela.simulated_class.process import ClassProcess
from orchestrator.jobs.running import risk_now

COURSES = [
    ("ACC101", "Cost Accounting", Language.ENGLISH),
    ("PY101", "Introducción a Python", Language.SPANISH),
]
WITH_A_CLASS = "ACC101"


class Command(ElaCommand):
    help = "Run the tutor on this machine, with a demo course in each language."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=listening.DEFAULT_PORT, help="0 takes any free port")
        parser.add_argument("--no-class", action="store_true", help="do not fill the console from a simulated class")

    def handle(self, *, port: int, no_class: bool, **options: Any) -> None:
        listener = listening.listen(listening.LOOPBACK, port)
        address = listening.address_of(listener)
        links = []
        for code, title, language in COURSES:
            course = add_course(Site.default(), code, title, language)
            stock(course, code, log=self.stderr)
            links.append(f"Student, {title}:\n  {address}/chat#token={issue_token(enrol('demo-student', course))}")
            if code == WITH_A_CLASS:
                struggling, is_new = add_demo_class(course)
                if is_new:
                    risk_now(course.site, course)
                made_up = (
                    f"Struggling student (made-up records), {title}:\n  {address}/chat#token={issue_token(struggling)}"
                )
            teacher = enrol(TEACHER, course, Enrolment.Role.TEACHER)
        links.append(made_up)
        # The demo's one teacher also plays its students, so there is nothing to keep from them.
        console_user_of(teacher.person).user_permissions.add(Permission.objects.get(codename="view_run_contents"))
        links.append(f"Teacher:\n  {address}/admin/enter#token={issue_token(teacher)}")
        is_to_be_played = False
        if not no_class:
            simulated = simulated_course()
            is_to_be_played = not is_finished(simulated)
            links.append(f"  It opens on {simulated.code}, a simulated class: made-up students and a scripted model.")
            if is_to_be_played:
                links.append("  Their six weeks fill in over the next few minutes. Reload to see more.")
        banner = "\n".join(["", *links, "", "Press Ctrl-C to stop."])
        once_up = ClassProcess().start if is_to_be_played else None
        server.serve(listener, with_worker=True, banner=banner, once_up=once_up)
