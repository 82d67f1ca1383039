"""Knowledge tracing, free of Django: Bayesian mastery of each concept, and a predictor of answers on top of it."""
