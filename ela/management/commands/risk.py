from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from courses.models import Course
from ela.management.base import ElaCommand, add_site_option, find_course, find_site
from learners.risk.alerts import alerts_in
from learners.risk.refitting import model_in_use
from learners.risk.weekly import courses_to_score
from orchestrator.jobs.running import risk_now
from storage.leases import Status


class Command(ElaCommand):
    help = "Estimate students' risk now (score), print the open alerts (list), or fit the site's own model (refit)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["score", "list", "refit"])
        parser.add_argument("course", nargs="?", help="without one, all of the site's")
        add_site_option(parser)

    def handle(self, *, action: str, **options: Any) -> None:
        site, code = find_site(options["site"]), options["course"]
        if action == "refit":
            if code:
                raise CommandError("A refit uses all of a site's finished courses, so name none.")
            job = risk_now(site, None)
            if job.status != Status.DONE:
                raise CommandError(job.result)
            self.stdout.write(job.result)
        elif action == "score":
            due = courses_to_score().filter(site=site, enabled=True)
            self._score([find_course(code, site.slug)] if code else list(due))
        else:
            self.progress(model_in_use(site))
            self._list([find_course(code, site.slug)] if code else list(site.courses.all()))

    def _score(self, courses: list[Course]) -> None:
        if not courses:
            self.stdout.write("No running course has coursework to score.")
        failures = []
        for course in courses:
            job = risk_now(course.site, course) if course.enabled else None
            if job and job.status == Status.DONE:
                self.stdout.write(f"{course}: {job.result}")
            else:
                failures.append(f"{course}: {job.result if job else 'The tutor is switched off.'}")
        if failures:
            raise CommandError(" ".join(failures))

    def _list(self, courses: list[Course]) -> None:
        alerts = alerts_in(Course.objects.filter(pk__in=[course.pk for course in courses])).open().ranked()
        for alert in alerts.select_related("enrolment__person", "enrolment__course"):
            snoozed = f" (snoozed until {alert.snoozed_until})" if alert.is_snoozed else ""
            self.stdout.write(f"{alert.percent:>4}  {alert.enrolment}{snoozed}")
            for reason in alert.reasons.splitlines():
                self.stdout.write(f"      {reason}")
        if not alerts.exists():
            self.stdout.write("No open alerts.")
