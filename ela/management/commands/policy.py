from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from courses.models import Course
from ela.management.base import ElaCommand, add_site_option, find_course, find_site
from rl import controls
from rl.choice import Mode
from rl.overview import overview

AUTHOR = "ela policy"


class Command(ElaCommand):
    help = "Look after a course's teaching policy. The console has all this and more, under Ways of teaching."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

        def action(name: str, summary: str, *, needs_course: bool = True) -> ArgumentParser:
            subparser = actions.add_parser(name, help=summary, description=summary)
            subparser.print_usage = parser.print_usage  # type: ignore[method-assign]
            subparser.add_argument("course", nargs=None if needs_course else "?")
            add_site_option(subparser)
            return subparser

        action("show", "Print what the tutor will do in each state, the table's versions, and the snapshots.")
        action("mode", "Set the mode.").add_argument("mode", type=str.lower, choices=[mode.value for mode in Mode])
        action("snapshot", "Save the Q-table.").add_argument("--note", default="")
        action("restore", "Put a saved Q-table back.").add_argument("snapshot", type=int)
        action("reset", "Empty the Q-table.")
        ageing = action(
            "age", "Forget what an old model or prompt earned, in one course or in all.", needs_course=False
        )
        ageing.add_argument("--model", help="as `show` lists it")
        ageing.add_argument("--prompt", help="a prompt's version, as `show` lists it")

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "age":
            self._age(options)
            return
        course = find_course(options["course"], options["site"])
        if action == "show":
            self._show(course)
        elif action == "mode":
            with controls.editing(course, AUTHOR) as policy:
                policy.mode = options["mode"]
            self.stdout.write(f"{course} is in {policy.mode} mode.")
        elif action == "snapshot":
            self.stdout.write(f"Saved as snapshot {controls.take_snapshot(course, options['note'], AUTHOR).pk}.")
        elif action == "reset":
            self.stdout.write(f"Reset. The old table is snapshot {controls.reset(course, AUTHOR).pk}.")
        elif snapshot := course.policy_snapshots.filter(pk=options["snapshot"]).first():
            self.stdout.write(f"Restored. The old table is snapshot {controls.restore(snapshot, AUTHOR).pk}.")
        else:
            raise CommandError(f"{course} has no snapshot {options['snapshot']}.")

    def _show(self, course: Course) -> None:
        policy, write = course.policy, self.stdout.write
        write(f"{course}: {policy.mode} mode{', frozen' if policy.frozen else ''}")
        for intent, rows in overview(policy).items():
            write(f"\n{intent}")
            for row in rows:
                state, choice = f"{row.state.level}, {row.state.sentiment}", row.settled
                reactions = sum(standing.tally.feedback for standing in row.standings)
                figures = f"trials {row.trial_share:>4.0%}  reactions {reactions}"
                write(f"  {state:<24}{choice.strategy:<24}{choice.basis:<11}{figures}")
        if footprints := controls.footprints(course):
            write("\nEvidence by model and prompt")
        for version, footprint in footprints.items():
            write(f"  {version.model}  {version.prompt}  reactions {footprint.tally.feedback}")
        if snapshots := course.policy_snapshots.defer("cells"):
            write("\nSnapshots")
        for snapshot in snapshots:
            write(f"  {snapshot.pk}  {snapshot.created_at:%Y-%m-%d}  reactions {snapshot.reactions}  {snapshot.note}")

    def _age(self, options: dict[str, Any]) -> None:
        code, site, model, prompt = (options[name] for name in ("course", "site", "model", "prompt"))
        if not (model or prompt):
            raise CommandError("Name what to age out with --model, --prompt or both.")
        aged = 0
        for course in [find_course(code, site)] if code else find_site(site).courses.all():
            old = {
                version: footprint
                for version, footprint in controls.footprints(course).items()
                if model in (None, version.model) and prompt in (None, version.prompt, *version.prompt.split("+"))
            }
            if old:
                reactions = sum(footprint.tally.feedback for footprint in old.values())
                before = controls.age_out(course, old, AUTHOR)
                self.stdout.write(
                    f"{course}: reactions aged out: {reactions:,}. The old table is snapshot {before.pk}."
                )
                aged += 1
        for course in find_site(site).courses.filter(policy__frozen=True) if aged and not code else ():
            controls.refresh_if_frozen(course)
        if not aged:
            raise CommandError("No evidence is from that model or prompt. `ela policy show COURSE` lists them.")
