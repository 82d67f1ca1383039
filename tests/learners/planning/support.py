from random import Random

from domain.paths import (
    Candidate,
    Cause,
    ConceptState,
    Difficulty,
    Format,
    Grasp,
    Groundwork,
    Learner,
    Resource,
    Why,
    Wish,
)


def candidate(key, teaches=(), depth=0, gain=1.0, minutes=5, *, bloom=2, essential=False, why=Why.WEAK, **more):
    passages = tuple(range(more.pop("passages", 10)))
    place = ord(key[0])
    resource = Resource(
        key, place, None, passages, key, Format.TEXT, teaches, minutes, Difficulty(depth, bloom), place, **more
    )
    return Candidate(resource, (Cause(why),), gain, tuple((pk, gain / len(teaches)) for pk in teaches), essential)


def concept(pk, *prerequisites, grasp=Grasp.WEAK):
    return ConceptState(pk, f"concept {pk}", True, prerequisites, grasp)


def groundwork(*candidates, concepts=(), usual=None, minutes=None):
    return Groundwork(Learner({each.id: each for each in concepts}, usual), Wish(minutes=minutes), candidates)


def keys(steps):
    return "".join(step.candidate.resource.key for step in steps)


def drawn(seed):
    """Difficulties here need not agree with prerequisites, and resources may depend on each other."""
    random = Random(seed)
    concepts = [
        concept(pk, *random.sample(range(pk), min(pk, random.randint(0, 2))), grasp=random.choice(list(Grasp)))
        for pk in range(25)
    ]
    candidates = [
        candidate(
            chr(97 + number),
            tuple(random.sample(range(25), random.randint(0, 3))),
            random.randint(0, 4),
            random.random(),
            random.uniform(1, 40),
            bloom=random.randint(1, 3),
            essential=number == 0,
            why=random.choice(list(Why)),
            passages=random.choice([1, 3, 30]),
        )
        for number in range(random.randint(1, 20))
    ]
    return groundwork(
        *candidates,
        concepts=concepts,
        usual=random.choice([None, 1, 6, 20]),
        minutes=random.choice([None, 1, 5, 30, 90]),
    )
