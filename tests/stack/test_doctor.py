import json

import pytest

from ela.doctor.abilities import DRAFTS, check_abilities
from ela.doctor.findings import Level
from tests.support import text_of

SPANISH = "Un coste fijo no cambia con la producción. Un ejemplo es el alquiler de la fábrica."
GOOD, BAD = (json.dumps({"draft": draft}) for draft in ({"quality": "good"}, {"quality": "false", "rewrite": None}))


def findings(model, answer=SPANISH, review=lambda draft: GOOD if draft.is_sound else BAD):
    model.script = lambda request: next((review(draft) for draft in DRAFTS if draft.text in text_of(request)), answer)
    return list(check_abilities())


def test_a_capable_model_passes(model):
    assert [finding.level for finding in findings(model)] == [Level.OK, Level.OK]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("A fixed cost stays the same, like the rent.", "did not answer a Spanish question in Spanish"),
        ("Es un coste" + " que está en el alquiler," * 3, "repeats itself"),
        ("Un coste fijo es un coste que es fijo.", "left out the material's example"),
    ],
)
def test_poor_spanish_is_shown(model, answer, said):
    spanish, _ = findings(model, answer)

    assert (spanish.level, said in spanish.text, answer in spanish.text) == (Level.WARNING, True, True)


@pytest.mark.parametrize(
    ("verdict", "said"), [(GOOD, "passed a false draft"), (BAD, "stopped a sound draft"), ("Fine!", "no verdict")]
)
def test_a_reviewer_that_always_says_the_same_is_named(model, verdict, said):
    _, review = findings(model, review=lambda draft: verdict)

    assert (review.level, said in review.text, "ELA_AGENT_MODELS" in review.fix) == (Level.WARNING, True, True)
