"""Which unit of its course each Moodle module belongs to."""

from domain.units import unit_of
from moodle_client.contents import CourseSection, modules_in
from moodle_client.text import plain_name


def units_of_modules(sections: list[CourseSection], language: str) -> dict[int, int | None]:
    """The number in its section's name, such as "Unit 3". Where no section has one, the section's own number."""
    tops = [section for section in sections if not section.itemid]
    subsections = [section for section in sections if section.itemid]
    numbers = [unit_of(plain_name(section.name, language)) for section in tops]
    if all(number is None for number in numbers):
        numbers = [section.section for section in tops]
    return {
        module.id: number
        for section, number in zip(tops, numbers, strict=True)
        for module, _ in modules_in([section, *subsections])
    }
