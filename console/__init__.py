"""What teachers and operators touch: Django admin."""
