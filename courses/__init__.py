"""Sites, courses, people and their credentials, usage, the staff inbox, and the access gate."""
