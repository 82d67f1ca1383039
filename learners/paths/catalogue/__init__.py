"""What there is to study in a course, with each resource's duration and difficulty."""

from learners.paths.catalogue.reading import Catalogue, catalogue_for, resources_for

__all__ = ["Catalogue", "catalogue_for", "resources_for"]
