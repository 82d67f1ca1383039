import pytest

from domain.units import unit_of


@pytest.mark.parametrize(
    ("labels", "unit"),
    [
        (["Week 3: Budgets"], 3),
        (["TEMA IV. Bucles"], 4),
        (["Capítulo dos"], 2),
        (["11.2 Payback"], 11),
        (["Overhead", "03-overhead.md"], 3),
        (["1. Aims", "unit_07.pdf"], 7),
        (["10 tips", "2024-notes.md", "Research 2", "The unit I chose", "unit " * 5000], None),
    ],
)
def test_a_unit_is_read_from_titles_and_file_names(labels, unit):
    assert unit_of(*labels) == unit
