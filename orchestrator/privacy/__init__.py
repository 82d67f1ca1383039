"""A person's data as a whole: hiding it from model providers, exporting it, erasing it and letting it expire."""
