"""Importing a section registers its models' pages."""

from console import inbox, material, operators, overview, policy, runs, setup, students, term

SECTIONS = [each.SECTION for each in (overview, inbox, students, material, policy, runs, term, setup, operators)]
