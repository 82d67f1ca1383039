import random
from unittest.mock import patch

import pytest
from django.core.cache import cache

from courses.access import student_clearance
from courses.models import Site
from inference.errors import ModelUnavailable
from knowledge.ingest import ingest_file
from knowledge.outline import outline
from orchestrator.jobs.running import sync_now
from tests.knowledge.material import write
from tests.moodle.course_states import (
    answering,
    contents_without,
    downloads,
    index_of,
    module_in,
    secrets_found_by,
    text_of,
)
from tests.moodle.replay import CONTENT_TOKEN, RECORDED_AT, RECORDS_TOKEN, Replay, recording
from tests.moodle.synced import sync, sync_recorded_course
from tests.support import RememberingEmbedder

pytestmark = pytest.mark.usefixtures("no_pauses")


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr("moodle_client.client.FIRST_PAUSE_SECONDS", 0)


@pytest.fixture
def acc201(moodle):
    return sync_recorded_course("ACC201")


def test_each_kind_of_material_is_indexed_with_a_link_into_moodle(moodle, acc201):
    places = {(url.removeprefix(moodle.url), locator) for _, _, _, url, *_, locator, _ in index_of(acc201)}

    assert places >= {
        ("/mod/page/view.php?id=3", "Fixed costs"),
        ("/mod/book/view.php?id=4&chapterid=2", "The overhead rate"),
        ("/course/view.php?id=2#module-2", ""),
        ("/mod/resource/view.php?id=5", "p. 2"),
        ("/mod/folder/view.php?id=6", ""),
        ("/mod/glossary/showentry.php?eid=3", "Sunk cost"),
        ("/mod/assign/view.php?id=12", "High-low exercise"),
        ("/mod/forum/discuss.php?d=1", "Exam room changed"),
        ("/mod/page/view.php?id=26", ""),  # reachable by link only
        ("/mod/page/view.php?id=28", ""),  # in a subsection
        ("/course/view.php?id=2", "Cost Accounting & Control"),
        ("/calendar/view.php?view=day&course=2&time=1799398800", "Revision class"),
    }
    assert "flour costs €0.40 per loaf. Total cost is \\( TC = F + v \\cdot q \\)." in text_of(acc201)
    assert "SECRET-" not in text_of(acc201)
    assert outline(student_clearance(acc201), limit=6) == [
        "Fixed and variable costs",
        "Costing handbook",
        "Key terms",
        "Break-even notes (PDF)",
        "Practice files",
        "Café & Crème: price < cost?",
    ]
    assert sorted(downloads(moodle)) == [
        "Break-even%20notes.pdf",
        "bakery%20costs.csv",
        "formulas.txt",
        *["index.html"] * 3,
    ]
    assert acc201.sync_problems.startswith("bakery costs.csv in “Practice files” is not a glossary")
    assert acc201.synced_at
    assert [step["node"] for step in acc201.jobs.get(kind="sync").steps][-6:] == [
        "index",
        "embed",
        "graded work",
        "results",
        "activity",
        "coursework",
    ]


def test_a_course_keeps_the_multilang_text_in_its_own_language(moodle):
    course = sync_recorded_course("PY101")

    assert course.language == "es"
    assert outline(student_clearance(course))[0] == "Variables y tipos de datos"
    assert "Una variable es un nombre" in text_of(course)
    assert "A variable is" not in text_of(course)


def test_a_second_sync_downloads_and_embeds_nothing_even_of_a_refused_file(moodle):
    damaged = recording("download_pdf.service")
    damaged["body"]["_saved_as"] = "files/cm6-folder/formulas.txt"
    moodle.prefer(damaged)
    course = sync_recorded_course("ACC201")
    revisions, problems = set(course.documents.values_list("revision")), course.sync_problems
    moodle.calls.clear()

    with patch.object(RememberingEmbedder, "embed") as embed:
        assert sync(course).status == "done"

    assert downloads(moodle) == []
    assert not embed.called
    assert set(course.documents.values_list("revision")) == revisions
    assert course.sync_problems == problems
    assert "Break-even notes.pdf" in problems


def test_a_changed_file_is_replaced_and_a_deleted_one_leaves_but_a_teachers_own_stays(moodle, acc201, tmp_path):
    ingest_file(acc201, write(tmp_path / "extra.md", "Audit trails matter."), RememberingEmbedder())
    contents, other_pdf = contents_without(6), recording("download_pdf.service")
    module_in(contents, 5)["contents"][0]["timemodified"] += 60
    other_pdf["body"] = recording("download_pdf_accents.service")["body"]
    moodle.prefer(contents, other_pdf)
    moodle.calls.clear()

    sync(acc201)

    assert downloads(moodle) == ["Break-even%20notes.pdf"]
    assert "Una función se define" in text_of(acc201)
    assert "margin of safety" not in text_of(acc201)
    assert "Break-even units" not in text_of(acc201)
    assert "Audit trails matter." in text_of(acc201)


def test_a_failed_or_partial_read_removes_nothing(moodle, acc201):
    before, synced_at = index_of(acc201), acc201.synced_at
    touched = recording("contents_c2.service")
    module_in(touched, 5)["contents"][0]["timemodified"] += 60
    faults = [
        [answering("contents_c2.service", "error_no_course_access")],
        [answering("pages_c2.service", "error_pages_unknown_course")],
        [answering("assignments.service", "error_assignments_not_enrolled")],
        [answering("forums.service", "user_by_id.bare")],
        [answering("glossary_entries.service", "error_maintenance_cli")],
        [answering("calendar_events.service", "error_missing_capability_calendar")],
        [touched, answering("download_pdf.service", "error_download_no_course_access")],
    ]
    for fault in faults:
        with patch.object(moodle, "_preferred", []):
            moodle.prefer(*fault)
            job = sync(acc201)

        assert (job.status, acc201.synced_at, index_of(acc201)) == ("failed", synced_at, before), job.result
        assert acc201.sync_problems.startswith(job.result)


def test_a_kind_of_module_that_only_the_content_token_loses_is_kept_but_closed(moodle, acc201):
    before = index_of(acc201)
    moodle.prefer(contents_without(9), token=CONTENT_TOKEN)

    sync(acc201)

    assert "mod/glossary:view" in acc201.sync_problems
    assert [document.audience for document in acc201.documents.filter(name="Key terms")] == ["restricted:9"] * 3
    moodle.prefer("contents_c2.service")
    sync(acc201)
    assert index_of(acc201) == before


def test_syncing_step_by_step_ends_like_one_full_sync(moodle, acc201):
    chance = random.Random(3)
    for step in range(5):
        contents = contents_without(*chance.sample([1, 2, 3, 4, 5, 6, 8, 9, 12, 27], 3))
        chance.shuffle(contents["body"][1]["modules"])
        pages = recording("pages_c2.service")
        page = chance.choice(pages["body"]["pages"])
        page[chance.choice(["name", "content"])] += f" Edit {step}."
        moodle.prefer(contents, pages)
        assert sync(acc201).status == "done"
    stepwise = index_of(acc201)

    acc201.delete()

    assert index_of(sync_recorded_course("ACC201")) == stepwise


@pytest.mark.parametrize("rights", ["manager", "service_viewhidden"])
def test_a_token_with_too_many_rights_still_indexes_nothing_hidden(moodle, rights):
    moodle.prefer(f"contents_c2.{rights}", "pages_c2.manager", "discussions_announcements.manager")

    assert "SECRET-" not in text_of(sync_recorded_course("ACC201"))


def test_an_announcement_for_one_group_or_past_its_time_is_left_out(moodle, acc201):
    for change in ({"groupid": 2}, {"timeend": RECORDED_AT - 1}):
        announcements = recording("discussions_announcements.service")
        announcements["body"]["discussions"][0] |= change
        moodle.prefer(announcements)
        sync(acc201)

        assert "room A2" not in text_of(acc201)


def test_restricted_material_reaches_only_whom_moodle_admits_and_nobody_in_an_outage(moodle, acc201):
    assert secrets_found_by("ben", acc201) == set()
    moodle.install_plugin()
    moodle.prefer("contents_c2.service_allgroups", "pages_c2.service_allgroups", token=CONTENT_TOKEN)

    sync(acc201)

    assert secrets_found_by("ben", acc201) == {"SECRET-GROUP-B-PAGE"}
    assert secrets_found_by("ana", acc201) == set()
    assert "SECRET-RESTRICTED-SECTION" not in text_of(acc201)

    moodle.outage = "error_maintenance_cli"
    cache.clear()
    assert sync(acc201).status == "failed"
    assert Site.default().has_plugin
    assert secrets_found_by("ben", acc201) == set()


@pytest.mark.parametrize("was_exported", [True, False])
def test_nothing_opens_when_the_plugins_export_fails(moodle, acc201, was_exported):
    moodle.install_plugin()
    if was_exported:
        sync(acc201)
    before = dict(acc201.documents.values_list("key", "audience"))
    moodle.prefer("contents_c2.service_allgroups", "pages_c2.service_allgroups", token=CONTENT_TOKEN)
    moodle.prefer(answering("plugin_restricted_c2", "error_missing_capability"))

    assert sync(acc201).status == "failed"

    after = dict(acc201.documents.values_list("key", "audience"))
    assert after == before | {"moodle:page:22:content": "restricted:22"}


def test_without_the_embedder_material_goes_in_and_is_embedded_by_the_next_sync(moodle, acc201):
    before = index_of(acc201)
    acc201.documents.all().delete()

    with patch("orchestrator.study.embedder", side_effect=ModelUnavailable("No network.")):
        assert "by its words alone" in sync_now(acc201.site, acc201).result

    assert acc201.documents.filter(embedder_name="").count() == acc201.documents.count() > 0
    sync(acc201)
    assert index_of(acc201) == before


def test_two_sites_with_the_same_ids_never_mix(moodle, acc201):
    before = index_of(acc201)
    with Replay().running() as other:
        other.prefer(contents_without(3))
        tokens = {"records_token": RECORDS_TOKEN, "content_token": CONTENT_TOKEN}
        twin = sync_recorded_course("ACC201", Site.objects.create(slug="other", moodle_url=other.url, **tokens))

    assert index_of(acc201) == before
    assert "rent of a bakery" not in text_of(twin)
    assert all(document.url.startswith(other.url) for document in twin.documents.all())
    assert {enrolment.person.site for enrolment in twin.enrolments.all()} == {twin.site}
