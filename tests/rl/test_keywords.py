import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rl.keywords import keyword_reward
from rl.keywords.phrases import language_files, phrase


@pytest.mark.parametrize(
    "text",
    [
        "Thank you, it worked perfectly",
        "Excellent, good job",
        "not bad at all, now I get it",
        "Perfect, that makes sense. And what is overhead?",
        "perfect now what are isotopes",
        "I was confused but now I get it",
        "everything is clear now",
        "Gracias, funcionó perfecto",
        "ya entendí, mil gracias",
        "ya no me da error, gracias",
        "👍",
    ],
)
def test_approval_is_rewarded(text):
    assert keyword_reward(text) == 1


@pytest.mark.parametrize(
    "text",
    [
        "I don't understand this part",
        "That was confusing",
        "Bad answer",
        "it doesnt work",
        "no that's wrong, check again",
        "That's not what I asked. What is a covalent bond?",
        "NO ENTENDI NADA",
        "no funciona",
        "tu última respuesta está equivocada",
        "👎",
    ],
)
def test_a_complaint_is_penalised(text):
    assert keyword_reward(text) == -1


@pytest.mark.parametrize(
    "text", ["thanks but i still dont get it", "gracias pero sigo sin entender", "that didn't help, thanks anyway"]
)
def test_thanks_do_not_outweigh_a_complaint(text):
    assert keyword_reward(text) == -1


@pytest.mark.parametrize(
    ("plain", "negated"),
    [
        ("that was helpful", "that was not very helpful"),
        ("that makes sense", "none of that makes sense"),
        ("me sirvió", "no me sirvió"),
        ("me quedó claro", "no me quedó claro"),
    ],
)
def test_negation_turns_praise_round(plain, negated):
    assert (keyword_reward(plain), keyword_reward(negated)) == (1, -1)


@pytest.mark.parametrize(
    ("text", "reward"),
    [("thankssss", 1), ("GRACIAAAS", 1), ("exelente", 1), ("i dont undrestand", -1), ("I don’t get it", -1)],
)
def test_spelling_does_not_matter(text, reward):
    assert keyword_reward(text) == reward


@pytest.mark.parametrize(
    "text",
    [
        "What is the standard error of the mean?",
        "Why is bad debt an expense?",
        "Great Depression",
        "perfect competition",
        "that's bad debt",
        "your example of a normal good",
        "You said bad debt is an expense, but why?",
        "que es el error absoluto",
        "¿Cómo funciona la memoria caché?",
        'How do I say "thank you, it worked" in French?',
        "```\nprint('thanks')  # it works\n```",
        "I don't understand recursion",
        "No entiendo qué es la entropía",
    ],
)
def test_subject_matter_is_no_verdict(text):
    assert keyword_reward(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        "Can you show me how to build a flexible budget? Thanks in advance",
        "what is the law of demand? thanks",
        "cómo preparo una dilución, gracias de antemano",
        "thanks but can you make it simpler",
    ],
)
def test_mere_manners_are_no_verdict(text):
    assert keyword_reward(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        "is this correct?",
        "what did i do wrong here",
        "Can you tell me why it works only for sorted lists?",
        "what if it doesn't work",
        "I hope that makes sense",
        "¿Tiene sentido mi razonamiento?",
    ],
)
def test_asking_or_supposing_is_no_verdict(text):
    assert keyword_reward(text) == 0


@pytest.mark.parametrize(
    ("text", "reward"),
    [
        ("I ran your code and it gives an error", -1),
        ("I wrote a loop and it gives an error", 0),
        ("hice lo que dijiste y falla", -1),
        ("hice un programa y no funciona", 0),
        ("the submission link doesn't work", 0),
        ("I don't understand anything in this course, I'm hopeless", 0),
        ("estoy muy estresada, siento que no sirvo para esto", 0),
    ],
)
def test_only_the_tutors_failures_count(text, reward):
    assert keyword_reward(text) == reward


@pytest.mark.parametrize(
    "text",
    ["oh great, another formula", "Thanks for nothing", "wow. so helpful. 🙄", "gracias por nada", "ok", "hi", ""],
)
def test_sarcasm_and_small_talk_give_nothing(text):
    assert keyword_reward(text) == 0


def test_a_verdict_is_found_after_a_long_paste():
    assert keyword_reward("total = total + 1\n" * 1000 + "Your answer is wrong") == -1


def test_every_phrase_list_compiles_and_needs_a_word():
    names = {name for file in language_files() for name in file["phrases"]} - {
        "very",
        "muy",
        "le",
        "closing",
        "stops",
        "ends",
    }

    assert [name for name in names if phrase(f"{{{name}}}").match("")] == []


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text())
def test_any_text_gets_a_reward(text):
    assert keyword_reward(text) in {-1, 0, 1}
