import pytest

from domain.programs import python_in

LOOP = "total = 0\nfor n in [1, 2]:\n    total += n\n\nprint(totl)"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (f"Why does this fail?\n```python\n{LOOP}\n```", LOOP),
        (f"```\n{LOOP}\n```\nhelp", LOOP),
        (f"```py\n{LOOP}", LOOP),
        (f"Mi código no funciona:\n{LOOP}\n¿Qué está mal?", LOOP),
        (LOOP.replace("\n", "\r\n").replace("    ", "\xa0" * 4), LOOP),
        (f'{LOOP}\nTraceback (most recent call last):\n  File "a.py", line 5\nNameError', LOOP),
        ("what's wrong?\ndef f(x)\n    return x", "def f(x)\n    return x"),
        ("Why does this fail? print(1/0)", "print(1/0)"),
        ("print('a' + 1) why does it fail?", "print('a' + 1)"),
        ("I get an error here: total = 0; print(totl)", "total = 0; print(totl)"),
        ("help print(“hello”)", "print(“hello”)"),
        (">>> x = '5'\n>>> x + 1\nTypeError\nwhats wrong", "x = '5'\nx + 1"),
        ("```\n>>> for n in range(2):\n...     print(m)\n```", "for n in range(2):\n    print(m)"),
        ("why?\n1 def f(xs):\n2     return xs[0]\n3\n4 f([])", "def f(xs):\n    return xs[0]\n\nf([])"),
        ("1. read it\n2. add them\nprint(totl)", "print(totl)"),
        ("fix this ```print(1/0)```", "print(1/0)"),
    ],
)
def test_python_is_found_as_it_was_pasted(message, code):
    assert python_in(message) == code


@pytest.mark.parametrize(
    "message",
    [
        "What does print() do?",
        "print() or return?",
        "import duties",
        "How do I use print(x) in a loop?",
        ">>> as the teacher wrote\nwhat does it mean?",
        "for example in the notes:",
        "if price = 45 and cost = 17:",
        "price = 45\ncost = 17\nWhat is the margin?",
        "```java\nSystem.out.print(1);\n```",
        "x <- c(1, 2)\nprint(x)",
        "```python\n>>> 1 + 1\n2\n```",
    ],
)
def test_prose_and_other_languages_are_not_run(message):
    assert python_in(message) == ""
