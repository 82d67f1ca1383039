"""What is due, and where the student stands with each activity."""

from collections.abc import Sequence
from datetime import date

from agents.moodle.periods import WEEKDAYS, Dated, Period, days_of
from agents.moodle.writing import LONGEST_LIST, Writer
from domain.markdown import escape
from domain.records import Activity, Dates, Deadline, Event, Occasion, Records, WorkState

_HANDED_IN = (WorkState.SUBMITTED, WorkState.FINISHED)


def due_list(
    deadlines: Sequence[Deadline], period: Period | Dated | None, course: str, write: Writer, most: int = LONGEST_LIST
) -> list[str]:
    late = [deadline for deadline in deadlines if deadline.is_overdue(write.now)]
    coming = [deadline for deadline in deadlines if deadline.at >= write.now]
    soonest = [deadline for deadline in coming if deadline.at == coming[0].at]
    course = escape(course)
    if period == Period.OVERDUE:
        if late:
            return _section(write.say("overdue_in", course=course), late[::-1], write)
        return [write.say("nothing_overdue", course=course), *_section(write.say("next_up"), soonest, write)]

    if days := days_of(period, write.now.date()):
        when = _when(period, days[1], write)
        within = [deadline for deadline in coming if days[0] <= write.day_of(deadline.at) <= days[1]]
        ahead = _section(write.say("due_when", when=when, course=course), within, write) or [
            write.say("nothing_due_when", when=when, course=course),
            *_section(write.say("next_up"), soonest, write),
        ]
    else:
        shown = soonest if period == Period.NEXT else coming
        ahead = _section(write.say("next_in" if period else "coming_in", course=course), shown, write, most)
    return [
        *_section(write.say("overdue"), late[::-1], write, most),
        *(ahead or [write.say("nothing_coming", course=course)]),
    ]


def details(activity: Activity, records: Records, write: Writer, *, work_first: bool) -> list[str]:
    heading, dates, work = (
        f"**{write.link(activity)}**",
        _dates(activity, records, write),
        _work(activity, records, write),
    )
    return [heading, write.bullets([*work, *dates] if work_first else [*dates, *work])]


def event_list(events: Sequence[Event], write: Writer) -> list[str]:
    lines = [f"{write.link(event)}: **{write.moment(event.at)}** ({write.distance(event.at)})" for event in events]
    return [write.say("in_the_calendar"), write.bullets(lines)] if lines else []


def submission_list(activities: Sequence[Activity], records: Records, write: Writer, most: int) -> list[str]:
    course = escape(records.course.name)
    if not activities:
        return [write.say("no_assignments", course=course)]
    lines = []
    for activity in activities[:most]:
        dates = [f"{_capital(_date(deadline, write))}." for deadline in _pending(activity, records)]
        lines.append(" ".join([f"{write.link(activity)}:", *_work(activity, records, write), *dates]))
    return [write.say("submissions_in", course=course), write.bullets(lines, len(activities) - most)]


def _when(period: Period | Dated | None, last_day: date, write: Writer) -> str:
    if isinstance(period, Dated) and not period.day:
        return write.say("in_month", month=write.month(last_day))
    if isinstance(period, Dated) or period in WEEKDAYS:
        return write.say("by_day", day=write.day(last_day))
    return write.say(str(period))


def _section(heading: str, deadlines: Sequence[Deadline], write: Writer, most: int = LONGEST_LIST) -> list[str]:
    lines = [f"{write.link(deadline.activity)}: {_date(deadline, write)}" for deadline in deadlines[:most]]
    return [heading, write.bullets(lines, len(deadlines) - most)] if lines else []


def _date(deadline: Deadline, write: Writer) -> str:
    tense = "past" if deadline.at < write.now else "future"
    text = write.say(f"{deadline.occasion}_{tense}", at=write.moment(deadline.at), distance=write.distance(deadline.at))
    return text if deadline.open or deadline.occasion == Occasion.OPENS else write.say("not_open", date=text)


def _pending(activity: Activity, records: Records) -> list[Deadline]:
    return [deadline for deadline in records.deadlines or [] if deadline.activity.module == activity.module]


def _own_deadline(activity: Activity, records: Records) -> list[Deadline] | None:
    """None unless both overrides and extension are known: with half of them, someone on time could be called late."""
    if pending := _pending(activity, records):
        return pending
    work, own = records.work.get(activity.module), records.own_dates.get(activity.module)
    if work and work.extension:
        return [Deadline(activity, work.extension, Occasion.EXTENDED)]
    if own is None or (work is None and activity.kind != "quiz"):
        return None
    return (
        [Deadline(activity, own.due, Occasion.CLOSES if activity.kind == "quiz" else Occasion.DUE)] if own.due else []
    )


def _dates(activity: Activity, records: Records, write: Writer) -> list[str]:
    deadlines = _own_deadline(activity, records)
    if deadlines is None:
        due = activity.usual.due
        return [write.say("usual_date", at=write.moment(due)) if due else write.say("no_usual_date")]
    lines = [f"{_capital(_date(deadline, write))}." for deadline in deadlines] or [write.say("no_date")]
    own = records.own_dates.get(activity.module, Dates())
    if own.opens and own.opens > write.now:
        lines.insert(0, write.say("opens_on", at=write.moment(own.opens)))
    pending = _pending(activity, records)
    if any(deadline.is_overdue(write.now) for deadline in pending):
        still_taken = own.cutoff if own.cutoff and own.cutoff > write.now else None
        lines.append(write.say("late_until", at=write.moment(still_taken)) if still_taken else write.say("is_overdue"))
    elif any(deadline.occasion == Occasion.EXTENDED for deadline in pending):
        lines.append(write.say("in_time"))
    return lines


def _work(activity: Activity, records: Records, write: Writer) -> list[str]:
    work = records.work.get(activity.module)
    if work is None:
        return [write.say("work_unknown")] if activity.kind in ("assign", "quiz") else []
    if work.state not in _HANDED_IN or work.at is None:
        return [write.say(work.state, at="")]
    deadlines = _own_deadline(activity, records) if work.state == WorkState.SUBMITTED else None
    was_late = any(deadline.is_overdue(work.at) for deadline in deadlines or [])
    return [write.say("submitted_late" if was_late else work.state, at=write.moment(work.at))]


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
