"""A term's report as tables, which the page and the export share."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from learners.checks.results import UnitResult
from learners.survey.statements import STATEMENTS
from orchestrator.term.report import TermReport


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[object]]  # a name, then figures; None where there is too little data


def tables_of(report: TermReport) -> list[Table]:
    return [_use(report), _policy(report), _concepts(report), _checks(report), _survey(report)]


def _use(report: TermReport) -> Table:
    rows: list[list[object]] = [
        [_("Students enrolled"), report.enrolled],
        [_("Students who wrote"), report.students],
        [_("Messages"), report.messages],
        [_("Questions that the material could not answer"), report.unanswered],
        [_("Good reactions"), report.good_reactions],
        [_("Bad reactions"), report.bad_reactions],
        [_("Model tokens"), report.tokens],
        [_("Cost (%(currency)s)") % {"currency": report.currency}, round(float(report.cost), 2)],
    ]
    return Table(_("Use, helpfulness and cost"), ["", _("Total")], rows)


def _policy(report: TermReport) -> Table:
    rows: list[list[object]] = []
    if gain := report.policy_gain:
        figures = (round(figure, 1) for figure in (gain.estimate, *gain.interval))
        rows.append([_("More good reactions in 100"), *figures, gain.reactions])
    header = ["", _("Estimate"), _("At least"), _("At most"), _("Reactions compared")]
    return Table(_("What learning added to the usual ways of teaching"), header, rows)


def _concepts(report: TermReport) -> Table:
    rows: list[list[object]] = [
        [each.name, each.messages, each.students, each.bad_reactions] for each in report.concepts
    ]
    return Table(
        _("The concepts most asked about"), [_("Concept"), _("Messages"), _("Students"), _("Bad reactions")], rows
    )


def _checks(report: TermReport) -> Table:
    header = ["", _("Took both checks"), _("Before, out of 100"), _("After, out of 100"), _("Points gained")]
    header += [_("At least"), _("At most"), _("Effect size")]
    return Table(_("Unit checks"), header, [[unit.title, unit.took_both, *_gain(unit)] for unit in report.units])


def _gain(unit: UnitResult) -> list[float | None]:
    if (gain := unit.gain) is None:
        return [None] * 6
    shares = (gain.before, gain.after, gain.points, *(gain.interval or (None, None)))
    effect = None if gain.effect_size is None else round(gain.effect_size, 2)
    return [*(None if share is None else round(100 * share) for share in shares), effect]


def _survey(report: TermReport) -> Table:
    rows: list[list[object]] = [
        [
            STATEMENTS.get(each.key, each.text),
            sum(each.counts.values()),
            round(each.mean, 1),
            round(100 * each.agreeing),
        ]
        for each in (report.survey.statements if report.survey else [])
    ]
    return Table(_("Satisfaction survey"), ["", _("Answers"), _("Mean, from 1 to 5"), _("Agree, out of 100")], rows)
