from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db.models import QuerySet

from courses.models import Course
from ela.management.base import ElaCommand, add_site_option, find_course
from inference.errors import ModelError
from inference.models import embedder
from knowledge.readers.source import one_line
from knowledge.sections import Refused
from learners import items
from learners.items import Item


class Command(ElaCommand):
    help = "Import question banks (Moodle XML or GIFT) for practice, and choose what students get."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        importing = actions.add_parser("import", help="add or update the questions of these banks")
        listing = actions.add_parser("list", help="print the practice questions, from every source")
        releasing = actions.add_parser("release", help="let students practise the banks' questions")
        withdrawing = actions.add_parser("withdraw", help="take released questions back")
        for action in (importing, listing, releasing, withdrawing):
            action.add_argument("course")
            add_site_option(action)
        importing.add_argument("files", nargs="+", type=Path, metavar="FILE")
        importing.add_argument("--release", action="store_true", help="release all of them at once")
        for action in (listing, releasing, withdrawing):
            action.add_argument("ids", nargs="*", type=int, metavar="ID", help="only these questions")
            action.add_argument("--category", help="only this category and those below it")

    def handle(self, *, action: str, course: str, site: str, **options: Any) -> None:
        found = find_course(course, site)
        if action == "import":
            self._import(found, options["files"], options["release"])
            return
        pool = found.items.filter(retired=False) if action == "list" else found.items.filter(source=Item.Source.BANK)
        chosen = _narrowed(pool, options["ids"], options["category"])
        if action == "list":
            self._list(chosen)
        elif action == "withdraw":
            self.stdout.write(f"Withdrawn: {items.withdraw(chosen)}")
        else:
            self.stdout.write(f"Released: {items.release(chosen)}")
            if not (options["ids"] or options["category"]):
                self.progress(items.EXAM_WARNING)

    def _import(self, course: Course, files: list[Path], release: bool) -> None:
        failures = []
        for path in files:
            try:
                with path.open("rb") as file:
                    imported = items.import_bank(course, one_line(path.name), file.read(items.MAX_BYTES + 1))
            except (OSError, Refused) as error:
                cause = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else error
                failures.append(f"{path.name} {cause}.")
                continue
            self.stdout.write("\n  skipped ".join([f"{path.name}: {imported}", *imported.skipped]))
            if release:
                released = items.release(course.items.filter(pk__in=[item.pk for item in imported.items]))
                self.stdout.write(f"Released: {released}")
        if len(failures) < len(files):
            self._map(course)
            self.progress(items.EXAM_WARNING)
            if not release:
                self.progress(f"To release: ela questions release {course.code} --category NAME")
        if failures:
            raise CommandError(" ".join(failures))

    def _map(self, course: Course) -> None:
        try:
            items.map_items(course, embedder() if course.documents.exists() else None)
        except ModelError as error:
            self.progress(f"Concepts are found by words alone until the next study: {error}")
            items.map_items(course, None)

    def _list(self, chosen: QuerySet[Item]) -> None:
        self.stdout.write("id\tsource\tstate\tkind\tcategory\tconcept\tquestion")
        for item in chosen.select_related("concept", "course").order_by("source", "category", "pk"):
            cells = (item.pk, item.source, items.standing_of(item), item.content["kind"], item.category)
            self.stdout.write("\t".join(one_line(str(cell)) for cell in (*cells, item.concept or "", item)))


def _narrowed(pool: QuerySet[Item], ids: list[int], category: str | None) -> QuerySet[Item]:
    if unknown := sorted(set(ids) - set(pool.values_list("pk", flat=True))):
        raise CommandError(f"The course has no such question: {', '.join(map(str, unknown))}.")
    chosen = pool.filter(pk__in=ids) if ids else pool
    if category is None:
        return chosen
    if not items.in_category(pool, category).exists():
        known = sorted(set(pool.exclude(category="").values_list("category", flat=True)))
        raise CommandError(f"There is no category {category!r}. The course has: {'; '.join(known) or 'none'}.")
    return items.in_category(chosen, category)
