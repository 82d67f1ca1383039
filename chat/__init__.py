"""What students and other systems touch: the API, the webhook and the chat page."""
