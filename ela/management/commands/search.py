from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from agents.translator import detect_language
from courses.access import student_clearance
from courses.models import Course
from domain.vocabulary import Language
from ela.management.base import ElaCommand, add_site_option, find_course
from ela.management.json_lines import answer_lines
from inference.errors import ModelError
from inference.models import embedder
from knowledge.search import Query, search


class Command(ElaCommand):
    help = 'Search a course as a student would. JSON lines {"question"} in, {"covered", "hits"} out.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course")
        parser.add_argument("--limit", type=int, default=5, help="hits for each question")
        add_site_option(parser)

    def handle(self, *, limit: int, **options: Any) -> None:
        if limit < 1:
            raise CommandError("--limit must be at least 1.")
        course = find_course(options["course"], options["site"])
        answer_lines("question", lambda question: self._answer(course, question, limit), self.stdout)

    def _answer(self, course: Course, question: str, limit: int) -> dict[str, object]:
        findings = search(student_clearance(course), self._query(course, question), limit)
        fields = ("source", "locator", "text", "score", "relevant")
        hits = [{field: getattr(hit, field) for field in fields} for hit in findings.hits]
        return {"covered": findings.covered, "hits": hits}

    def _query(self, course: Course, question: str) -> Query:
        language = detect_language(question, Language(course.language)).language
        try:
            model = embedder()
            return Query(question, language, model.embed([question])[0], model.name)
        except ModelError as error:
            self.stderr.write(f"Searching by words alone: {error}")
            return Query(question, language, vector=None, embedder_name="")
