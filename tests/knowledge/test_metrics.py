import numpy as np
import pytest

from domain.vocabulary import Language
from knowledge import metrics


@pytest.mark.parametrize(
    ("ranking", "expected", "hit", "reciprocal_rank", "ndcg", "precision", "recall"),
    [
        ("axxxx", "a", 1, 1, 1, 1, 1),
        ("xxaxx", "a", 1, 1 / 3, 0.5, 1 / 3, 1),
        ("xaxbx", "ab", 1, 0.5, 0.6509, 0.5, 1),
        ("aaaaa", "ab", 1, 1, 0.6131, 1, 0.5),
        ("abcde", "abcdefg", 1, 1, 1, 1, 5 / 7),
        ("xxxxxa", "a", 0, 0, 0, 1 / 6, 1),
        ("", "a", 0, 0, 0, 0, 0),
    ],
)
def test_a_ranking_gets_the_scores_of_the_definitions(ranking, expected, hit, reciprocal_rank, ndcg, precision, recall):
    functions = metrics.hit, metrics.reciprocal_rank, metrics.ndcg, metrics.context_precision, metrics.context_recall

    scores = [function(list(ranking), set(expected)) for function in functions]

    assert scores == pytest.approx([hit, reciprocal_rank, ndcg, precision, recall], abs=1e-4)


def test_word_recall_ignores_inflection_accents_and_stop_words():
    assert metrics.word_recall("the fixed costs of rent", "A cost is fixed.", Language.ENGLISH) == pytest.approx(2 / 3)
    assert metrics.word_recall("las funciones", "Una FUNCIONES", Language.SPANISH) == 1
    assert metrics.word_recall("of the", "anything", Language.ENGLISH) is None


def test_an_answer_without_claims_has_no_faithfulness():
    assert metrics.faithfulness([True, True, False, True]) == 0.75
    assert metrics.faithfulness([]) is None


def test_relevancy_is_a_cosine_that_stops_at_zero():
    question = np.array([1.0, 0.0])

    assert metrics.relevancy(question, np.array([0.6, 0.8])) == pytest.approx(0.6)
    assert metrics.relevancy(question, -question) == 0


def test_a_few_perfect_scores_are_not_certainty():
    few, many = metrics.estimate_score([1] * 5), metrics.estimate_score([1] * 500)

    assert (few.mean, few.n, few.high) == (1, 5, 1)
    assert few.low == pytest.approx(0.506, abs=1e-3)
    assert many.low > 0.99


@pytest.mark.parametrize(("share", "size"), [(0.5, 10), (0.9, 40), (0.97, 200)])
def test_the_interval_holds_the_true_share_about_nineteen_times_in_twenty(share, size):
    samples = np.random.default_rng(0).random((300, size)) < share

    estimates = [metrics.estimate_score(sample.astype(float).tolist()) for sample in samples]

    assert np.mean([estimate.low <= share <= estimate.high for estimate in estimates]) >= 0.92
