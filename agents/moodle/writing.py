"""Facts in the student's language and time zone, with a citation for each link."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from babel.dates import format_date, format_datetime, format_timedelta, get_timezone_name
from babel.numbers import format_decimal

from agents.wording import Wording
from domain.citations import NO_PASSAGE, Citation
from domain.markdown import escape
from domain.records import Link
from domain.vocabulary import Language

WORDING = Wording("moodle")

LONGEST_LIST = 12


@dataclass
class Writer:
    language: Language
    now: datetime  # in the student's time zone
    links: bool = True
    cited: dict[str, Citation] = field(default_factory=dict)
    told_the_time: bool = False

    def say(self, key: str, /, **facts: object) -> str:
        return WORDING.phrase(key, self.language, **facts)

    def link(self, target: Link) -> str:
        self.cite(target)
        return f"[{escape(target.name)}]({target.url})" if self.links else escape(target.name)

    def cite(self, target: Link) -> None:
        citation = Citation("Moodle", target.name, "", target.url, self.say("excerpt"), NO_PASSAGE, NO_PASSAGE)
        self.cited.setdefault(target.url, citation)

    def bullets(self, lines: list[str], left_out: int = 0) -> str:
        more = [self.say("more", count=left_out)] if left_out > 0 else []
        return "\n".join(f"- {line}" for line in [*lines, *more])

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.now.tzinfo).date()

    def day(self, day: date) -> str:
        return format_date(day, self.say("day" if day.year == self.now.year else "day_and_year"), self.language.value)

    def month(self, day: date) -> str:
        return format_date(day, "LLLL", self.language.value)

    def moment(self, moment: datetime) -> str:
        self.told_the_time = True
        time = format_datetime(moment, "HH:mm", self.now.tzinfo, self.language.value)
        return self.say("moment", day=self.day(self.day_of(moment)), time=time)

    def distance(self, moment: datetime) -> str:
        days = (self.day_of(moment) - self.now.date()).days
        if near := {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days):
            return self.say(near)
        return self.say("in_days" if days > 0 else "days_ago", count=abs(days))

    def age(self, moment: datetime) -> str:
        age = max(self.now - moment, timedelta(minutes=1))
        return format_timedelta(-age, threshold=1.5 if age.days else 1, add_direction=True, locale=self.language.value)

    def number(self, number: float) -> str:
        return format_decimal(number, locale=self.language.value)

    def time_zone(self) -> str:
        return get_timezone_name(self.now, locale=self.language.value)
