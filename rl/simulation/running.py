"""Sending a world's students to the policy, one new student a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from domain.vocabulary import Basis
from rl.cells import State
from rl.choice import Choice, Mode, Rules
from rl.gain import Reaction
from rl.policy import Situation, draw_lots, lottery
from rl.simulation.site import new_site
from rl.simulation.world import World


@dataclass(frozen=True)
class Classroom:
    """One course: who its students are, and its share of the site's turns."""

    world: World
    traffic: float = 1


@dataclass(frozen=True, slots=True)
class SimulatedTurn:
    course: int
    state: State
    strategy: str
    basis: Basis
    reward: int
    is_compared: bool  # lots were drawn
    # The chance of helping, which the policy never sees.
    help: float
    heuristic_help: float
    best_help: float


@dataclass(frozen=True)
class Run:
    seed: int
    turns: list[SimulatedTurn]
    reactions: list[Reaction]
    returned_to_heuristic: int  # courses


def simulate(classrooms: Sequence[Classroom], rules: Rules, turns: int, seed: int) -> Run:
    random, site = Random(seed), new_site(len(classrooms), rules)
    traffic = list(accumulate(classroom.traffic for classroom in classrooms))
    log = []
    for student in range(turns):
        [number] = random.choices(range(len(site)), cum_weights=traffic)
        course, world = site[number], classrooms[number].world
        [context] = random.choices(world.contexts, [context.weight for context in world.contexts])
        state, options, helps = context.state, world.allowed[context.intent], context.helps

        usual = Choice(options[0], Basis.HEURISTIC, "It is the first that the world allows.")
        lots = lottery(Situation(state, options, usual), course.knowledge(state.intent))
        choice = draw_lots(lots, usual.strategy, random.random())
        reward = react(world, helps[choice.strategy], random)
        course.learn(student, state, choice, reward)

        chances = helps[choice.strategy], helps[usual.strategy], max(helps[option] for option in options)
        is_compared = choice.heuristic_probability is not None
        log.append(SimulatedTurn(number, state, choice.strategy, choice.basis, reward, is_compared, *chances))
    returned = sum(rules.mode is not Mode.HEURISTIC and course.rules.mode is Mode.HEURISTIC for course in site)
    return Run(seed, log, [reaction for course in site for reaction in course.reactions], returned)


def react(world: World, chance_of_helping: float, random: Random) -> int:
    # Always three draws, so that one seed gives every mode the same students.
    helped, speaks, flips = (
        random.random() < chance for chance in (chance_of_helping, world.feedback_rate, world.flip_rate)
    )
    return (1 if helped != flips else -1) if speaks else 0
