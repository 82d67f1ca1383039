"""Listing what a course's index should hold, without downloading anything."""

from html import escape

from courses.access import module_audience
from courses.models import Course
from courses.moodle import Moodle
from knowledge.models.material import EXCLUDED
from moodle_client import plugin
from moodle_client.catalogue import CourseInfo
from moodle_client.client import MoodleClient
from moodle_client.contents import Module, modules_in, sections_of
from moodle_client.errors import MoodleError, NoPermission, Unavailable
from moodle_client.text import plain_name
from moodle_client.texts import course_events
from orchestrator.jobs.report import Report
from orchestrator.sync.items import KEY_PREFIX, Item, Origin, file_item, origin_of, text_item
from orchestrator.sync.modules import ModuleReader
from orchestrator.sync.units import units_of_modules

_NOT_MODULES = ("course", "calendar")


class Listing:
    """Its items, and the origins whose documents must stay although it has no items for them."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.unread: set[tuple[str, int]] = set()  # still there and as open as before
        self.in_doubt: set[tuple[str, int]] = set()  # perhaps hidden or restricted by now

    def __repr__(self) -> str:
        return f"{len(self.items)} items, {len(self.unread)} origins unread, {len(self.in_doubt)} in doubt"


def list_material(course: Course, info: CourseInfo, moodle: Moodle, report: Report) -> Listing:
    assert moodle.content
    return _Lister(course, info, moodle.content, moodle.records, report).run()


class _Lister:
    def __init__(
        self, course: Course, info: CourseInfo, content: MoodleClient, records: MoodleClient, report: Report
    ) -> None:
        self._course, self._info, self._content, self._records, self._report = course, info, content, records, report
        self._course_url = f"{content.url}/course/view.php?id={info.id}"
        self._listing = Listing()
        if not (sections := sections_of(content, info.id)):
            raise NoPermission("Moodle shows the content token no section of the course.")
        self._modules = list(modules_in(sections))
        self._positions = {module.id: number for number, (module, _) in enumerate(self._modules, start=1)}
        self._units = units_of_modules(sections, course.language)
        rows = course.documents.filter(key__startswith=KEY_PREFIX).values_list("key", "audience")
        self._indexed = {
            origin_of(key): audience.removeprefix(EXCLUDED)
            for key, audience in rows
            if origin_of(key)[0] not in _NOT_MODULES
        }

    def run(self) -> Listing:
        restricted = self._restricted_modules()
        for exported in (restricted or {}).values():
            self._add_exported(exported)
        reader = ModuleReader(self._content, self._info.id, self._course.language)
        for module, is_open in self._modules:
            if not is_open or module.modname not in reader.by_kind or module.id in (restricted or {}):
                continue
            was_open = self._indexed.get((module.modname, module.id)) == module_audience(module.id, restricted=False)
            self._add_module(module, reader, restricted=restricted is None and not was_open)
        self._add_summary_and_events()

        listed = {(item.origin.kind, item.origin.id) for item in self._listing.items} | self._listing.unread
        missing = self._indexed.keys() - listed
        self._listing.in_doubt = missing if restricted is None else self._of_vanished_kinds(missing)
        return self._listing

    def _restricted_modules(self) -> dict[int, plugin.RestrictedModule] | None:
        """None if the plugin should have told and did not. Then nothing is taken to have opened, or to be gone."""
        if not self._course.site.has_plugin:
            return {}
        try:
            return {module.id: module for module in plugin.restricted_modules(self._records, self._info.id)}
        except MoodleError as error:
            self._report.gap(f"The plugin did not say which activities are restricted: {error}")
            return None

    def _add_exported(self, module: plugin.RestrictedModule) -> None:
        origin = self._origin(module, restricted=True)
        for text in module.texts:
            is_whole_text = module.modname in ("page", "label")
            heading = "" if is_whole_text else self._plain(text.title) or origin.title
            self._listing.items.append(text_item(origin, text.key, text.html, heading, text.url))
        self._listing.items += [file_item(origin, file, self._records) for file in module.files]

    def _add_module(self, module: Module, reader: ModuleReader, *, restricted: bool) -> None:
        try:
            self._listing.items += reader.by_kind[module.modname](module, self._origin(module, restricted=restricted))
        except Unavailable:
            raise
        except MoodleError as error:
            self._report.gap(f"Not every {module.modname} could be read: {error}")
            self._listing.unread.add((module.modname, module.id))

    def _add_summary_and_events(self) -> None:
        course = Origin("course", self._info.id, self._course.title, self._course_url)
        self._listing.items.append(text_item(course, "summary", self._info.summary, course.title))
        try:
            # Moodle gives a course's events only to those enrolled in it, or to who may manage its calendar.
            events = course_events(self._records, self._info.id)
        except MoodleError as error:
            self._report.gap(f"The calendar could not be read: {error}")
            self._listing.unread.add(("calendar", self._info.id))
            return
        for event in events:  # without their dates, which each student is told in their own time zone
            name = self._plain(event.name)
            url = f"{self._content.url}/calendar/view.php?view=day&course={self._info.id}&time={event.timestart}"
            origin = Origin("calendar", self._info.id, name, url)
            self._listing.items.append(text_item(origin, event.id, event.description or escape(name), name))

    def _of_vanished_kinds(self, missing: set[tuple[str, int]]) -> set[tuple[str, int]]:
        """Without `mod/X:view`, every X vanishes as if deleted. The records token is asked for a second opinion."""
        kinds = {module.modname for module, _ in self._modules}
        suspects = {(kind, number) for kind, number in missing if kind not in kinds}
        if suspects:
            seen = modules_in(sections_of(self._records, self._info.id))
            suspects &= {(module.modname, module.id) for module, is_open in seen if is_open}
        for kind in sorted({kind for kind, _ in suspects}):
            self._report.note(f"The content token no longer sees any {kind}. If it should, it needs mod/{kind}:view.")
        return suspects

    def _origin(self, module: Module | plugin.RestrictedModule, *, restricted: bool) -> Origin:
        url = f"{self._content.url}/mod/{module.modname}/view.php?id={module.id}"
        return Origin(
            module.modname,
            module.id,
            self._plain(module.name),
            f"{self._course_url}#module-{module.id}" if module.modname == "label" else url,
            module_audience(module.id, restricted=restricted),
            self._positions.get(module.id, len(self._positions) + 1),
            self._units.get(module.id),
        )

    def _plain(self, name: str) -> str:
        return plain_name(name, self._course.language)
