"""How a student likes to be taught, what the tutor remembers of them, and what they have switched off."""

from learners.profile.switches import may_run_trials, may_score_risk, open_to_risk_scoring

__all__ = ["may_run_trials", "may_score_risk", "open_to_risk_scoring"]
