from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from courses.models import Site
from ela.doctor.abilities import check_abilities
from ela.doctor.findings import Findings, Level
from ela.doctor.services import (
    check_broker,
    check_chat_model,
    check_database,
    check_embedder,
    check_sandbox,
    check_tesseract,
    check_vision,
)
from ela.doctor.sites import check_site
from ela.doctor.tool_servers import check_tool_embedder, check_tool_servers
from ela.management.base import ElaCommand, find_site
from inference.models import has_chat_endpoint, is_local_chat_model


class Command(ElaCommand):
    help = "Check the set-up, and name the fix for whatever is missing. A warning does not fail the command."
    needs_database = False  # it is one of the things to check

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--site", help="a site's slug (default: every site)")
        parser.add_argument("--local-model", action="store_true", help="also fetch, start and try the local chat model")

    def handle(self, *, site: str | None, local_model: bool, **options: Any) -> None:
        has_database = not (failures := self._show(check_database()))
        for check in (check_broker, check_embedder, check_tesseract, check_sandbox, check_vision):
            failures += self._show(check())
        failures += self._show_chat_model(local_model)
        if local_model:  # so that the model folder is whole when it is copied to an offline machine
            self._show(check_tool_embedder())
        for each in self._sites(site) if has_database else []:
            self.stdout.write(f"\nSite {each.slug}")
            failures += self._show(check_site(each)) + self._show(check_tool_servers(each))
        if failures:
            raise CommandError(f"Checks failed: {failures}")

    def _show_chat_model(self, local_too: bool) -> int:
        if local_too and is_local_chat_model(""):
            return self._show(check_abilities())
        return self._show(check_chat_model()) or (self._show(check_abilities()) if has_chat_endpoint() else 0)

    def _sites(self, slug: str | None) -> list[Site]:
        if slug:
            return [find_site(slug)]
        Site.default()
        return list(Site.objects.order_by("pk"))

    def _show(self, findings: Findings) -> int:
        """How many failed."""
        failures = 0
        for finding in findings:
            self.stdout.write(f"{finding.level:8} {finding.text}")
            if finding.fix:
                self.stdout.write(f"{'':8} Fix: {finding.fix}")
            failures += finding.level is Level.FAILED
        return failures
