from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from ela.management.base import ElaCommand, add_site_option, find_course
from learners.mastery.replaying import rebuild
from learners.models import Mastery
from orchestrator.jobs.running import refit_now
from storage.leases import Status


class Command(ElaCommand):
    help = "Work out a course's mastery afresh from its evidence (rebuild), or fit the model to it first (fit)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["rebuild", "fit"])
        parser.add_argument("course")
        add_site_option(parser)

    def handle(self, *, action: str, **options: Any) -> None:
        course = find_course(options["course"], options["site"])
        if action == "rebuild":
            rebuild(course)
            rows = Mastery.objects.filter(enrolment__course=course)
            people, concepts = (rows.values(column).distinct().count() for column in ("enrolment", "concept"))
            self.stdout.write(f"Mastery rebuilt. People: {people:,}, concepts: {concepts:,}")
            return
        job = refit_now(course)
        if job.status != Status.DONE:
            raise CommandError(job.result)
        self.stdout.write(job.result)
