"""Optional checks before and after a unit, and what the class gained between them."""
