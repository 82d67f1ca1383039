import pytest
import time_machine

from courses.models import Site
from learners.graded.storing import texts_of
from learners.models import Evidence
from tests.moodle.course_states import answering
from tests.moodle.replay import RECORDS_TOKEN
from tests.moodle.synced import sync, sync_recorded_course

CUT_OFF, BENS_EXTENSION, ANAS_OVERRIDE = 1798585140, 1798757940, 1799017140


def work_of(course):
    return {
        work.module_id: (work.audience, work.closes_at and work.closes_at.timestamp(), texts_of(work))
        for work in course.graded_work.all()
    }


def test_the_plugin_gives_stems_and_the_latest_closings_and_a_failure_keeps_them(moodle):
    moodle.install_plugin()
    moodle.prefer("mixed_kinds_work")
    course = sync_recorded_course("ACC201")
    work = work_of(course)

    assert work[12] == ("module:12", BENS_EXTENSION, ["Use the bakery data to estimate fixed and variable cost."])
    assert work[18][1] == ANAS_OVERRIDE
    assert work[18][2][0] == "Which of these is a fixed cost for a bakery?"
    assert course.graded_work.get(module_id=17).opens_at.timestamp() == 1799913600
    mixed = texts_of(course.graded_work.get(title="Mixed & kinds"))
    assert mixed[0] == "A sunk cost is … and overhead is …"
    assert mixed[-3:] == [f"Is the fixed cost of case {number} sunk?" for number in (1, 2, 3)]
    assert not course.documents.filter(passages__text__contains="Which of these").exists()

    moodle.prefer(answering("plugin_work_c2", "error_missing_capability"))
    assert sync(course).status == "failed"
    assert work_of(course) == work

    moodle.prefer("older_plugin_site_info", token=RECORDS_TOKEN)
    assert sync(course).status == "done"
    assert work_of(course)[18] == work[18]
    assert Evidence.objects.count() == 11


def test_an_assignments_attachments_are_part_of_its_text(moodle):
    moodle.prefer("assignments_with_attachment", "download_tasks")

    description, attachment = work_of(sync_recorded_course("ACC201"))[13][2]

    assert description.startswith("Find the break-even point")
    assert attachment.endswith("margin of safety.\n\nTask 2. Draw the chart.")


@pytest.mark.parametrize(
    ("rule", "closes"), [(Site.Consent.INSTITUTION, BENS_EXTENSION), (Site.Consent.STUDENT, CUT_OFF + 30 * 86400)]
)
def test_without_the_plugin_extensions_are_asked_for_daily_from_the_cut_off(moodle, rule, closes):
    Site.objects.filter(pk=Site.default().pk).update(consent_rule=rule)
    course = sync_recorded_course("ACC201")
    assert (work_of(course)[12][1], work_of(course)[18]) == (CUT_OFF, ("module:18", ANAS_OVERRIDE, []))
    moodle.prefer(*(f"cutoff_{what}_{who}" for what in ("participant", "submission") for who in ("ana", "chloe")))

    with time_machine.travel(CUT_OFF - 3600):
        assert sync(course).status == "done"
        moodle.calls.clear()
        sync(course)

    assert work_of(course)[12][1] == closes
    assert "mod_assign_get_participant" not in {function for _, function, _ in moodle.calls}
