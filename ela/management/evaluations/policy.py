import json
from argparse import ArgumentParser
from dataclasses import asdict
from datetime import date, datetime, time
from typing import Any

from django.utils import timezone

from ela.management.base import ElaCommand, add_site_option, find_course, find_site
from rl.gain import Reaction, TooLittleData, describe_gain, estimate_gain
from rl.watching import logged_reactions

HELP = "Estimate from the logged turns what the teaching policy gains over the heuristic."
NEEDS_DATABASE = True
WHOLE_SITE = "All courses"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("course", nargs="?", help="without one: each course that has reactions, and the whole site")
    parser.add_argument("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="leave out earlier turns")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    add_site_option(parser)


def run(command: ElaCommand, options: dict[str, Any]) -> None:
    site = find_site(options["site"])
    since = options["since"] and timezone.make_aware(datetime.combine(options["since"], time.min))
    courses = [find_course(options["course"], site.slug)] if options["course"] else site.courses.all()
    logs = [(course.code, logged_reactions(course.pk, since)) for course in courses]
    if not options["course"]:
        everything = [reaction for _, reactions in logs for reaction in reactions]
        logs = [*(log for log in logs if log[1]), (WHOLE_SITE, everything)]
    for name, reactions in logs:
        line = json.dumps({"course": name, **_figures(reactions)}) if options["json"] else None
        command.stdout.write(line or f"{name}: {describe_gain(reactions)}")


def _figures(reactions: list[Reaction]) -> dict[str, object]:
    try:
        gain = estimate_gain(reactions)
    except TooLittleData as lack:
        return {"estimate": None, "interval": None, "reactions": len(reactions), "problem": str(lack)}
    return {**asdict(gain), "interval": gain.interval}
