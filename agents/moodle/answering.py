"""The reply to an enquiry: Moodle's facts first, then what the material adds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from agents.librarian import PASSAGES_TO_QUOTE, quotations
from agents.moodle import deadlines, naming, standing
from agents.moodle.enquiry import Enquiry, Topic
from agents.moodle.writing import WORDING, Writer
from agents.teaching import Source
from domain.citations import Citation
from domain.records import Records
from domain.vocabulary import Language

DEADLINES_IN_A_SUMMARY = 3


@dataclass(frozen=True)
class Report:
    paragraphs: list[str] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    for_model: str = ""  # the same facts, without links


def without_records(sources: Sequence[Source], language: Language) -> Report:
    notice = WORDING.phrase("no_records", language)
    quoted = _with_passages(Report([]), sources[:1], WORDING.phrase("related", language))
    return replace(quoted, paragraphs=[*quoted.paragraphs, notice])


def from_material(sources: Sequence[Source], language: Language) -> Report:
    """For a question about the course that no record answers."""
    if not sources:
        return Report([WORDING.phrase("nothing_found", language)])
    return _with_passages(Report(), sources[:PASSAGES_TO_QUOTE], WORDING.phrase("material_says", language))


def for_staff(enquiry: Enquiry, sources: Sequence[Source], language: Language) -> Report:
    if enquiry.topics in ((), (Topic.ABOUT,)):
        return from_material(sources, language)
    notice = Report([WORDING.phrase("for_staff", language)])
    return _with_passages(notice, sources[:PASSAGES_TO_QUOTE], WORDING.phrase("related", language))


def answer(enquiry: Enquiry, records: Records, sources: Sequence[Source], language: Language, now: datetime) -> Report:
    """`now` is in the student's time zone."""
    write = Writer(language, now)
    if not has_facts(records):
        notice = write.say("declined") if records.declined else write.say("unreachable", url=records.course.url)
        return _with_passages(Report([notice]), sources[:PASSAGES_TO_QUOTE], write.say("related"))

    meant = naming.activities_meant(enquiry, records)
    is_unsure = enquiry.specific and not (meant.items and meant.exact)
    is_found = meant.items or naming.events_meant(enquiry, records, now)
    asks_about = Topic.ABOUT in enquiry.topics
    wants_material = asks_about or (Topic.DUE in enquiry.topics and (is_unsure or enquiry.about_an_exam))
    if enquiry.numbered and not is_found and Topic.DUE in enquiry.topics:
        sources = [source for source in sources if naming.is_named_in(enquiry, f"{source.heading} {source.text}")]
    passages = sources[:PASSAGES_TO_QUOTE] if wants_material else []
    if not is_found and (enquiry.topics == (Topic.ABOUT,) or (passages and is_unsure and not enquiry.period)):
        return from_material(passages, language)

    report = _report(_facts(enquiry, records, write), records, write)
    if asks_about and not passages:
        return Report([*report.paragraphs, write.say("nothing_more")], report.citations)
    return _with_passages(report, passages, write.say("dates_win"))


def sum_up(records: Records, language: Language, now: datetime) -> Report:
    """How the student is doing. It holds no feedback, in which a teacher may have used their name."""
    if not has_facts(records):
        return Report()
    write = Writer(language, now)
    report = _report(_progress(records, write), records, write)
    return Report(
        report.paragraphs, report.citations, "\n".join(_progress(records, Writer(language, now, links=False)))
    )


def has_facts(records: Records) -> bool:
    parts = (records.courses, records.activities, records.deadlines, records.gradebook, records.completion)
    return any(part is not None for part in parts)


def _report(facts: list[str], records: Records, write: Writer) -> Report:
    if not write.cited:
        write.cite(records.course)  # a citation from Moodle is also what marks a reply as holding records
    age = [write.say("kept", age=write.age(records.kept_since))] if records.kept_since else []
    zone = [write.say("time_zone", zone=write.time_zone())] if write.told_the_time else []
    return Report([*age, *facts, *zone], list(write.cited.values()))


def _with_passages(report: Report, sources: Sequence[Source], lead_in: str) -> Report:
    if not sources:
        return report
    citations: dict[str | int, Citation] = {}
    for citation in [*report.citations, *(source.citation for source in sources)]:
        citations.setdefault(citation.url or citation.passage_id, citation)
    return Report([*report.paragraphs, lead_in, *quotations(sources)], list(citations.values()))


def _facts(enquiry: Enquiry, records: Records, write: Writer) -> list[str]:
    if Topic.PROGRESS in enquiry.topics:
        return _progress(records, write)
    if Topic.COURSES in enquiry.topics:
        courses = sorted(records.courses or [], key=lambda course: course.name)
        lines = [write.link(course) for course in courses]
        return [write.say("your_courses"), write.bullets(lines)] if lines else [write.say("no_courses")]
    return [
        *(_activities(enquiry, records, write) if enquiry.topics != (Topic.GRADES,) else []),
        *(_grades(enquiry, records, write) if Topic.GRADES in enquiry.topics else []),
        *([write.say("attempts_left")] if enquiry.attempts else []),
    ]


def _activities(enquiry: Enquiry, records: Records, write: Writer) -> list[str]:
    calendar = deadlines.event_list(naming.events_meant(enquiry, records, write.now), write)
    if calendar and not naming.activities_meant(enquiry, records).items:
        return calendar
    return [*_work(enquiry, records, write), *calendar]


def _work(enquiry: Enquiry, records: Records, write: Writer) -> list[str]:
    meant, asks_submitted = naming.activities_meant(enquiry, records), Topic.SUBMITTED in enquiry.topics
    told = _doubt(enquiry, bool(meant.items), meant.exact, write)
    if chosen := naming.in_detail(enquiry, records):
        for activity in chosen:
            told += deadlines.details(activity, records, write, work_first=asks_submitted)
        return told
    if asks_submitted:
        if records.activities is None:
            return [write.say("submissions_unknown")]
        listed = naming.submissions_to_list(enquiry, records)
        return told + deadlines.submission_list(listed, records, write, naming.MOST_SUBMISSIONS)
    if records.deadlines is None:
        return [write.say("deadlines_unknown")]
    modules = {activity.module for activity in meant.items}
    pending = [deadline for deadline in records.deadlines if deadline.activity.module in modules]
    if modules and not any(deadline.at >= write.now for deadline in pending):
        told, pending = [write.say("none_of_those")], []
    if pending and len(pending) < len(records.deadlines):
        return told + deadlines.due_list(pending, None, records.course.name, write)
    return told + deadlines.due_list(records.deadlines, enquiry.period, records.course.name, write)


def _grades(enquiry: Enquiry, records: Records, write: Writer, *, feedback: bool = True) -> list[str]:
    if records.gradebook is None:
        return [write.say("grades_unknown")]
    if not records.gradebook.open:
        return [write.say("gradebook_closed")]
    grades = records.gradebook.grades
    meant = naming.best_match(enquiry, grades, records.course.name)
    told = _doubt(enquiry, bool(meant.items), meant.exact, write)
    if meant.items:
        return told + standing.named_grades(meant.items, write)
    return told + standing.grade_list(grades, records.course.name, write, feedback=feedback)


def _progress(records: Records, write: Writer) -> list[str]:
    course = records.course.name
    return [
        write.say("progress"),
        *([write.say("completion_unknown")] if records.completion is None else []),
        *standing.completion_summary(records, write),
        *_grades(Enquiry(), records, write, feedback=False),
        *(
            [write.say("deadlines_unknown")]
            if records.deadlines is None
            else deadlines.due_list(records.deadlines, None, course, write, DEADLINES_IN_A_SUMMARY)
        ),
    ]


def _doubt(enquiry: Enquiry, found: bool, exact: bool, write: Writer) -> list[str]:
    if found:
        return [] if exact else [write.say("closest")]
    return [write.say("not_found")] if enquiry.specific else []
