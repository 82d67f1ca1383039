import pytest
from django.utils import translation

from tests.graded.conftest import KAYAKS
from tests.orchestrator.test_next_steps import ANOTHER_WAY, EXAMPLE, SIMPLER


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_buttons_under_an_answer_stay_within_the_limit_on_graded_work(ana, model, homework, language):
    model.script = lambda request: "You need 300 rentals."
    with translation.override(language):
        messages = [KAYAKS, *map(translation.gettext, (SIMPLER, EXAMPLE, ANOTHER_WAY))]

    turns = [ana.ask(message) for message in messages]

    assert [turn["help_level"] for turn in turns] == ["hints"] * 4
    assert not any("300" in turn["reply"] for turn in turns)
