import pytest

from domain.bloom import Bloom, level_of_passage, level_of_request


@pytest.mark.parametrize(
    ("level", "english", "spanish"),
    [
        (Bloom.REMEMBER, "What is overhead?", "¿Qué es un bucle?"),
        (Bloom.UNDERSTAND, "Why do unit costs fall?", "¿Por qué baja el costo unitario?"),
        (Bloom.APPLY, "How do I find the break-even point?", "¿Cómo se calcula la media?"),
        (
            Bloom.ANALYSE,
            "What's the difference between fixed and variable costs?",
            "¿Cuál es la diferencia entre for y while?",
        ),
        (Bloom.EVALUATE, "Which method is better for a small firm?", "¿Conviene usar una lista aquí?"),
        (Bloom.CREATE, "How would I design a budget for a café?", "Quiero crear mi propio juego"),
    ],
)
def test_a_question_has_the_level_of_what_it_asks_for(level, english, spanish):
    assert level_of_request(english) == level_of_request(spanish) == level


@pytest.mark.parametrize(
    ("level", "text"),
    [
        (Bloom.REMEMBER, "Indirect costs are called overhead."),
        (Bloom.UNDERSTAND, "Rent stays the same however much the firm makes."),
        (Bloom.APPLY, "The margin is $4 - $1.50, so 3,000 / 2.50 = 1,200 units."),
        (Bloom.ANALYSE, "A diferencia de for, while repite mientras que se cumpla algo."),
        (Bloom.EVALUATE, "The method's advantage is speed; its drawback is bias."),
    ],
)
def test_a_passage_has_the_level_of_what_it_does(level, text):
    assert level_of_passage(text) == level
