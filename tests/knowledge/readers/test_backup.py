import re
import tarfile

import pytest

from knowledge.ingest import ingest_file
from knowledge.models import Passage
from knowledge.sections import Refused
from tests.knowledge.material import ask
from tests.knowledge.readers.files import Read, tarred, zipped
from tests.moodle.replay import RECORDINGS
from tests.support import RememberingEmbedder

BACKUP = RECORDINGS / "backup_ACC201.mbz"  # without its PDF
PDF = "files/5f/5fe93173ac45e3b5b56d4bb266cc1dec63935706"
UNRESTRICTED = "<availability>$@NULL@$</availability>"
HIDE = ("<visible>1", "<visible>0")
FORBID = "<role_overrides><override><capability>mod/page:view</capability><permission>-1000</permission></override>"


@pytest.fixture
def members():
    with tarfile.open(BACKUP) as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def edit(members, name, old, new):
    assert old.encode() in members[name]
    members[name] = members[name].replace(old.encode(), new.encode(), 1)


def test_a_search_finds_the_open_material_and_nothing_hidden(course, members):
    secrets = set(re.findall(r"SECRET-[A-Z-]+", b"".join(members.values()).decode(errors="ignore")))

    ingest_file(course, BACKUP, RememberingEmbedder())

    assert len(secrets) == 11
    assert "SECRET" not in str(list(Passage.objects.values_list("text", "headings", "locator")))
    assert not any("SECRET" in hit.text for secret in secrets for hit in ask(course, secret).hits)
    assert not Passage.objects.filter(text__contains="Which of these is a fixed cost").exists()
    assert (
        ask(course, "What is the predetermined overhead rate?").hits[0].locator == "Costing handbook, The overhead rate"
    )
    assert course.documents.get().title == "Cost Accounting & Control"


@pytest.mark.parametrize("pack", [tarred, zipped])
def test_both_forms_give_every_kind_of_material(members, pack):
    members[PDF] = (RECORDINGS / "files/cm5-resource/Break-even_notes.pdf").read_bytes()

    read = Read("a.mbz", pack(members))

    assert {locator for locator, _ in read.by("locator")} >= {
        "Cost behaviour",
        "Fixed and variable costs, Fixed costs",
        "Break-even notes (PDF), p. 2",
        "Practice files, formulas.txt",
        "High-low exercise",
        "Sales mix",
    }
    assert "Office hours are on Tuesdays" in read.text
    assert not any(section.anchor for section in read.sections)


@pytest.mark.parametrize(
    ("name", "change", "gone"),
    [
        ("activities/subsection_27/module.xml", HIDE, "weighted average"),
        ("sections/section_3/section.xml", HIDE, "weighted average"),
        ("sections/section_12/section.xml", ("mod_subsection", "mod_unheard_of"), "weighted average"),
        ("activities/page_3/module.xml", (UNRESTRICTED, "<availability>{</availability>"), "rent of a bakery"),
        ("activities/page_3/module.xml", (UNRESTRICTED, "<availableuntil>9</availableuntil>"), "rent of a bakery"),
        ("activities/page_3/module.xml", ("<visible>1</visible>", ""), "rent of a bakery"),
        ("activities/page_3/module.xml", ("<sectionid>2", "<sectionid>99"), "rent of a bakery"),
        ("activities/page_3/module.xml", ("</module>", ""), "rent of a bakery"),
        ("activities/page_3/roles.xml", ("<role_overrides>", FORBID), "rent of a bakery"),
        ("activities/book_4/book.xml", ("<hidden>0", "<hidden>1"), "predetermined overhead rate"),
        ("course/course.xml", ("</course>", "<numsections>2</numsections></course>"), "What to expect in the exam"),
    ],
)
def test_whatever_is_closed_or_in_doubt_stays_out(members, name, change, gone):
    assert gone in Read(BACKUP.name, BACKUP.read_bytes()).text
    edit(members, name, *change)

    text = Read("a.mbz", zipped(members)).text

    assert gone not in text
    assert "high-low method" in text


def test_only_approved_entries_become_terms(members):
    entry = "<entry><concept>{}</concept><definition>&lt;p&gt;{}&lt;/p&gt;</definition><approved>{}</approved></entry>"
    entries = entry.format("Sunk cost", "Already spent.", 1) + entry.format("Draft", "Unchecked.", 0)
    edit(members, "activities/glossary_9/glossary.xml", "<entries>", f"<entries>{entries}")

    assert [pair for pair in Read("a.mbz", zipped(members)).by("term") if pair[0]] == [("Sunk cost", "Already spent.")]


def test_a_damaged_part_is_named_and_the_rest_goes_in(members):
    members[PDF] = b"%PDF-1.7 cut short"
    members["activities/page_3/page.xml"] = b"<activity"
    edit(members, "files.xml", "formulas.txt", "last year.mbz")

    read = Read("a.mbz", tarred(members))

    omissions = "\n".join(read.notes.omissions)
    assert "Break-even notes.pdf is damaged" in omissions
    assert "“Fixed and variable costs” cannot be read" in omissions
    assert "last year.mbz is a course backup" in omissions
    assert "not read: forum, quiz, url." in omissions
    assert "predetermined overhead rate" in read.text


def test_a_file_behind_a_page_is_read_only_while_the_page_links_to_it(members):
    members["files/86/86e53c1c2948498caa3a6707b913ded74bb5569b"] = b"Old solutions."
    edit(members, "files.xml", "cost line.png", "my notes.txt")
    unlinked = Read("a.mbz", zipped(members)).text
    edit(members, "activities/page_3/page.xml", "<content>", '<content>&lt;a href="@@PLUGINFILE@@/my%20notes.txt"&gt;')

    assert "Old solutions." not in unlinked
    assert "Old solutions." in Read("a.mbz", zipped(members)).text


def test_an_archive_that_is_no_backup_is_refused():
    with pytest.raises(Refused, match="not a backup of Moodle 2"):
        Read("a.mbz", zipped({"moodle.xml": "<MOODLE_BACKUP/>"}))
