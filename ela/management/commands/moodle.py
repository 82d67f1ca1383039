import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from courses.models import Course, Site
from ela.management.base import ElaCommand, add_site_option, find_site
from moodle_client.errors import MoodleError
from orchestrator.jobs.report import JobFailed, reason_for
from orchestrator.jobs.running import study_now, sync_now
from orchestrator.models import Job
from orchestrator.sync.sites import switch_on
from storage.leases import OPEN_STATUSES, Status


class Command(ElaCommand):
    help = "Read courses, people and material from Moodle, and return when done."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["sync"])
        parser.add_argument(
            "names",
            nargs="*",
            type=str.strip,
            metavar="COURSE",
            help="short names (default: all that are on)",
        )
        add_site_option(parser)

    def handle(self, *, names: list[str], **options: Any) -> None:
        logging.disable(logging.WARNING)  # the flow would log each failure that this command reports
        try:
            self._sync_all(find_site(options["site"]), names)
        finally:
            logging.disable(logging.NOTSET)

    def _sync_all(self, site: Site, names: list[str]) -> None:
        failures = []
        for name in names or self._switched_on(site):
            try:
                self._sync(switch_on(site, name))
            except (JobFailed, MoodleError) as error:
                failures.append(f"{name}: {reason_for(error)}")
        if failures:
            raise CommandError(" ".join(failures))

    def _switched_on(self, site: Site) -> list[str]:
        job = sync_now(site, None)
        if job.status == Status.FAILED:
            raise CommandError(job.result)
        codes = list(site.courses.filter(enabled=True, moodle_id__isnull=False).values_list("code", flat=True))
        if not codes:
            self.progress("No course is switched on. Name one by its short name: ela moodle sync COURSE")
        return codes

    def _sync(self, course: Course) -> None:
        job = sync_now(course.site, course, lambda line: self.progress(f"{course}: {line}"))
        if job.status == Status.FAILED:
            raise JobFailed(job.result)
        if course.jobs.filter(kind=Job.Kind.STUDY, status__in=OPEN_STATUSES).exists():
            study_now(course, lambda line: self.progress(f"{course}: {line}"))
        self.stdout.write(f"{course} is synced ({job.result})")
