"""Statements from outside activities, such as labs and simulations, as evidence and as signs of engagement."""
