"""A teacher’s answer as course material of the highest authority, without the student’s details."""
