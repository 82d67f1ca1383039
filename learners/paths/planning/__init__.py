"""Ordering candidates into a path, and the rules that any path must keep. Free of Django."""

from learners.paths.planning.checking import Fault, FaultKind, InvalidPlan, faults_of, steps_for
from learners.paths.planning.searching import plan_by_rule, repair, worth_of

__all__ = ["Fault", "FaultKind", "InvalidPlan", "faults_of", "plan_by_rule", "repair", "steps_for", "worth_of"]
