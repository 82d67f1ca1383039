"""Making the index match a listing. Documents that did not come from Moodle are left alone."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction

from courses.access import module_audience
from courses.models import Course
from knowledge.ingest import Change, Cut, amend, ingest_sections
from knowledge.readers import reader_for
from knowledge.readers.source import Notes
from knowledge.sections import Refused, Section
from moodle_client.errors import MoodleError, Unavailable
from orchestrator.engine import Step
from orchestrator.jobs.report import Report
from orchestrator.sync.items import KEY_PREFIX, Item, origin_of
from orchestrator.sync.listing import Listing
from orchestrator.term.choices import apply_to_document
from storage.leases import Lease

_TOPICS = ("page", "book", "resource", "folder", "glossary")
_OUTAGES_BEFORE_GIVING_UP = 3  # one broken file must not keep the others out


def withdraw(course: Course, listing: Listing, report: Report, lease: Lease) -> None:
    """Remove and restrict, before anything slow is done."""
    items = {item.key: item for item in listing.items}
    with transaction.atomic():
        lease.write()
        course.refusals.exclude(key__in=items).delete()
        for document in course.documents.filter(key__startswith=KEY_PREFIX):
            origin, item = origin_of(document.key), items.get(document.key)
            closed = module_audience(origin[1], restricted=True)
            if origin in listing.in_doubt or (item and item.origin.audience == closed):
                amend(document, audience=closed)
            elif item is None and origin not in listing.unread:
                document.delete()
                report.counts["removed"] += 1


def index_items(course: Course, listing: Listing, report: Report, lease: Lease, step: Step) -> None:
    """Read what has changed. It can be found by its words at once, and is embedded afterwards."""
    documents = {document.key: document for document in course.documents.all()}
    outages = 0
    for number, item in enumerate(listing.items, start=1):
        step.stop_if_abandoned()
        document = documents.get(item.key)
        if document and document.stamp == item.stamp(course.language):
            with transaction.atomic():
                lease.write()
                amend(document, **_labels(item), **_place(item))
            _tell_omissions(item, document.omissions.splitlines(), report)
            continue
        notes = Notes(report.progress)
        try:
            change = _store(course, item, Cut(course, _read(course, item, notes)), notes, lease)
        except Refused as cause:
            if document:
                document.delete()
                report.counts["removed"] += 1
            if item.is_file:  # an empty description is nobody's problem
                report.note(f"{item.name} in “{item.origin.title}” {cause}.")
        except MoodleError as error:
            outages += isinstance(error, Unavailable)
            if outages >= _OUTAGES_BEFORE_GIVING_UP:
                raise
            report.gap(f"{item.heading or item.name} could not be downloaded: {error}")
        else:
            report.progress(f"[{number}/{len(listing.items)}] {item.heading or item.name}: {change}")
            report.counts[change] += 1
            _tell_omissions(item, notes.omissions, report)
    report.counts["documents"] = course.documents.count()


def _tell_omissions(item: Item, omissions: list[str], report: Report) -> None:
    for omission in omissions:
        report.note(f"Left out of {item.name} in “{item.origin.title}”: {omission}")


def _read(course: Course, item: Item, notes: Notes) -> list[Section]:
    reader = reader_for(item.format, item.file_size or 0)
    stamp = item.stamp(course.language)
    if refusal := course.refusals.filter(key=item.key, stamp=stamp).first():
        raise Refused(refusal.cause)
    try:
        return item.read(reader, course.language, notes)
    except Refused as cause:
        course.refusals.update_or_create(key=item.key, defaults={"stamp": stamp, "cause": str(cause)})
        raise


@transaction.atomic
def _store(course: Course, item: Item, text: Cut, notes: Notes, lease: Lease) -> Change:
    lease.write()
    result = ingest_sections(course, text, None, key=item.key, **_labels(item))
    amend(result.document, stamp=item.stamp(course.language), omissions="\n".join(notes.omissions), **_place(item))
    if item.modified and result.change is not Change.UNCHANGED:  # saving the same text again makes nothing newer
        amend(result.document, changed_at=datetime.fromtimestamp(item.modified, UTC))
    if result.change is Change.ADDED:
        apply_to_document(result.document)
    course.refusals.filter(key=item.key).delete()
    return result.change


def _labels(item: Item) -> dict[str, Any]:
    return {"name": item.name, "title": item.origin.title, "url": item.url, "audience": item.origin.audience}


def _place(item: Item) -> dict[str, object]:
    origin = item.origin
    return {"position": origin.position, "unit": origin.unit, "in_outline": origin.kind in _TOPICS}
