"""A student's own conversations: listing, searching and erasing them."""
