"""The one model behind the tutor's mastery and `ela evaluate tracing`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from learners.tracing.answers import History
from learners.tracing.bkt import Parameters
from learners.tracing.fitting import fit_parameters
from learners.tracing.learner import FEATURES, Learner
from learners.tracing.predictor import Predictor, Question, fit_predictor


@dataclass(frozen=True)
class Model:
    parameters: dict[str, Parameters[float]] = field(default_factory=dict)
    predictor: Predictor = field(default_factory=Predictor)

    @classmethod
    def fit(cls, histories: Sequence[History]) -> "Model":
        parameters = fit_parameters(histories)
        return cls(parameters, fit_predictor(histories, parameters))

    def trace(self, history: History) -> list[float]:
        """The chance that each answer is right, knowing only those before it."""
        features = self.predictor.follow(Learner(self.parameters), history)
        return self.predictor.chances(features, [(answer.concepts, answer.item) for answer in history])

    def chances(self, history: History, questions: Sequence[Question]) -> list[float]:
        """Of a right answer to each question, if it were asked next."""
        learner = Learner(self.parameters)
        self.predictor.follow(learner, history)
        features = np.array([learner.features(*question) for question in questions]).reshape(-1, len(FEATURES))
        return self.predictor.chances(features, questions)
