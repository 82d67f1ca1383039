from argparse import ArgumentParser
from typing import Any

from courses.roster import add_course
from domain.vocabulary import Language
from ela.management.base import ElaCommand, add_site_option, find_site


class Command(ElaCommand):
    help = "Manage courses that need no Moodle."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["add"], help="add the course, or change its title or language")
        parser.add_argument("code", type=str.strip)
        parser.add_argument("--title")
        parser.add_argument("--language", type=Language.base_code, choices=[language.value for language in Language])
        add_site_option(parser)

    def handle(self, *, code: str, title: str | None, language: str | None, site: str, **options: Any) -> None:
        course = add_course(find_site(site), code, title, Language(language) if language else None)
        self.stdout.write(f"{course.code}: {course.title} ({course.language})")
