"""Telling staff by e-mail, and other systems by webhook, that something waits. Never whom it is about."""
