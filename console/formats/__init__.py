"""Short dates, for `FORMAT_MODULE_PATH`."""
