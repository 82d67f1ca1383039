from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from courses.access import EVERYONE, STAFF
from courses.models import Course
from ela.management.base import ElaCommand, add_site_option, find_course
from inference.embedding import Embedder
from inference.errors import ModelError
from inference.models import embedder
from knowledge.folders import files_in
from knowledge.ingest import Change, Progress, documents_called, ingest_file, refresh_vectors
from knowledge.sections import Refused


class Command(ElaCommand):
    help = "Index Markdown, HTML, text and PDF files as a course's material. Ingesting a file again replaces it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course")
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files and folders")
        parser.add_argument("--password", help="of the locked PDFs among them")
        parser.add_argument("--audience", choices=[EVERYONE, STAFF], help="who may see them (new files: everyone)")
        parser.add_argument("--remove", action="append", default=[], metavar="NAME", help="a document's name or path")
        add_site_option(parser)

    def handle(self, *, paths: list[Path], remove: list[str], **options: Any) -> None:
        course = find_course(options["course"], options["site"])
        if not paths and not remove:
            raise CommandError("Name the files or folders to index, or a document to --remove.")
        for name in remove:
            self._remove(course, name)
        if paths:
            try:
                self._ingest(course, paths, options["audience"], options["password"])
            except ModelError as error:
                raise CommandError(f"Cannot embed the material: {error}") from error

    def _remove(self, course: Course, name: str) -> None:
        documents = list(documents_called(course, name))
        if not documents:
            raise CommandError(f"{course} has no document {name!r}.")
        if len(documents) > 1:
            keys = ", ".join(document.key for document in documents)
            raise CommandError(f"{course} has several documents called {name!r}. Name one by its path: {keys}")
        documents[0].delete()
        self.stdout.write(f"{name}: removed")

    def _ingest(self, course: Course, paths: list[Path], audience: str | None, password: str | None) -> None:
        unreadable: list[OSError] = []
        files = files_in(paths, unreadable.append)
        if not files and not unreadable:
            raise CommandError(f"There are no files in {', '.join(map(str, paths))}.")
        for error in unreadable:
            self.stderr.write(f"{error.filename} cannot be read: {error.strerror}.")
        refused = [error.filename for error in unreadable]
        model = embedder()
        for number, file in enumerate(files, start=1):
            self.stderr.write(f"[{number}/{len(files)}] {file}", style_func=str)
            try:
                self._ingest_file(course, file, model, audience, password)
            except Refused as cause:
                self.stderr.write(f"{file} {cause}.")
                refused.append(file.name)
        with _progress_bar() as progress:
            if refreshed := refresh_vectors(course, model, progress):
                self.stdout.write(f"Other documents embedded again with {model.name}: {refreshed}")
        if refused:
            raise CommandError(f"Not indexed: {', '.join(refused)}")

    def _ingest_file(
        self, course: Course, file: Path, model: Embedder, audience: str | None, password: str | None
    ) -> None:
        with _progress_bar() as progress:
            result = ingest_file(course, file, model, audience=audience, password=password, progress=progress)
        document = result.document
        self.stdout.write(f"{document.name}: {result.change}, {result.passages} passage{'s' * (result.passages > 1)}")
        namesake = course.documents.filter(name=document.name).exclude(pk=document.pk).first()
        if namesake and result.change is Change.ADDED:
            self.stderr.write(f"{namesake.key} has the same name. Both are kept; --remove takes either path.", str)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Drawn only on a terminal, for a file that takes a while."""
    with tqdm(unit=" passages", delay=1, leave=False, disable=None) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
