"""“Ask my teacher”: a student passes a conversation to the course's teachers, who reply in it."""
