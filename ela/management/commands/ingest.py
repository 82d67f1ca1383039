from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from courses.access import EVERYONE, STAFF
from courses.models import Course
from domain.authority import Authority
from ela.management.base import ElaCommand, add_site_option, find_course
from inference.embedding import Embedder
from inference.errors import ModelError
from inference.models import embedder
from knowledge.folders import files_in
from knowledge.ingest import Change, Progress, documents_called, ingest_file, refresh_vectors
from knowledge.readers.source import one_line
from knowledge.sections import Refused
from orchestrator.jobs.running import study_now
from storage.leases import Status

_FILE_OPTIONS = ("audience", "password", "authority", "author", "year")


class Command(ElaCommand):
    help = "Index files as a course's material: see docs/material.md for the formats. Ingesting again replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course")
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files and folders")
        parser.add_argument("--password", help="of the locked PDF and Office files among them")
        parser.add_argument("--audience", choices=[EVERYONE, STAFF], help="who may see them (new files: everyone)")
        parser.add_argument(
            "--authority",
            choices=[authority.value for authority in Authority],
            help="how far they are trusted when sources disagree (new files: teacher)",
        )
        parser.add_argument("--author", type=_author, help="for citations, such as 'Ruiz, Ana; Wei, Li'")
        parser.add_argument("--year", type=_year, help="of publication, for citations")
        parser.add_argument("--remove", action="append", default=[], metavar="NAME", help="a document's name or path")
        add_site_option(parser)

    def handle(self, *, paths: list[Path], remove: list[str], **options: Any) -> None:
        course = find_course(options["course"], options["site"])
        if not paths and not remove:
            raise CommandError("Name the files or folders to index, or a document to --remove.")
        for name in remove:
            self._remove(course, name)
        try:
            refused = self._ingest(course, paths, {name: options[name] for name in _FILE_OPTIONS}) if paths else []
        except ModelError as error:
            raise CommandError(f"Cannot embed the material: {error}") from error
        study = study_now(course, self.progress)
        if refused:
            raise CommandError(f"Not indexed: {', '.join(refused)}")
        if study.status == Status.FAILED:
            raise CommandError(f"The files are indexed, but their concepts and conflicts are not: {study.result}")

    def _remove(self, course: Course, name: str) -> None:
        documents = list(documents_called(course, name))
        if not documents:
            raise CommandError(f"{course} has no document {name!r}.")
        if len(documents) > 1:
            keys = ", ".join(document.key for document in documents)
            raise CommandError(f"{course} has several documents called {name!r}. Name one by its path: {keys}")
        documents[0].delete()
        self.stdout.write(f"{name}: removed")

    def _ingest(self, course: Course, paths: list[Path], options: dict[str, Any]) -> list[str]:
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
                self._ingest_file(course, file, model, options)
            except Refused as cause:
                self.stderr.write(f"{file} {cause}.")
                refused.append(file.name)
        with _progress_bar() as progress:
            if refreshed := refresh_vectors(course, model, progress):
                self.stdout.write(f"Other documents embedded again with {model.name}: {refreshed}")
        return refused

    def _ingest_file(self, course: Course, file: Path, model: Embedder, options: dict[str, Any]) -> None:
        with _progress_bar() as progress:
            result = ingest_file(
                course, file, model, progress=progress, reading=lambda line: self.progress(f"  {line}"), **options
            )
        document = result.document
        self.stdout.write(f"{document.name}: {result.change}, {result.passages} passage{'s' * (result.passages > 1)}")
        for omission in document.omissions.splitlines():
            self.stderr.write(f"Left out of {document.name}: {omission}")
        namesakes = course.documents.filter(name=document.name).exclude(pk=document.pk)[:1]
        for namesake in namesakes if result.change is Change.ADDED else ():
            self.stderr.write(f"{namesake.key} has the same name. Both are kept; --remove takes either path.", str)


def _author(text: str) -> str:
    if len(text) > 255:
        raise ArgumentTypeError("may have 255 characters")
    return one_line(text)


def _year(text: str) -> int:
    if not (text.isdecimal() and 1000 <= int(text) <= 2999):
        raise ArgumentTypeError("must be a year of four digits")
    return int(text)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Drawn only on a terminal, for a file that takes a while."""
    with tqdm(unit=" passages", delay=1, leave=False, disable=None) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
