from moodle_client.contents import CourseSection, Module
from orchestrator.sync.units import units_of_modules
from tests.moodle.synced import sync_recorded_course


def test_a_documents_unit_is_its_sections_number(moodle):
    documents = sync_recorded_course("ACC201").documents

    assert documents.get(key__startswith="moodle:page:3:").unit == 1
    assert {document.unit for document in documents.filter(key__startswith="moodle:resource:5:")} == {2}


def test_a_number_in_a_sections_name_comes_first_and_reaches_its_subsections():
    def section(number, name, kind="page", **fields):
        module = Module(id=number, modname=kind, instance=50, name="")
        return CourseSection(section=number, name=name, modules=[module], **fields)

    sections = [section(1, "Welcome"), section(2, "Unit 1: Costs", "subsection"), section(3, "Reading", itemid=50)]

    assert units_of_modules(sections, "en") == {1: None, 2: 1, 3: 1}
