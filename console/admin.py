"""Importing a section registers its models' pages."""

from console import inbox, material, operators, overview, policy, runs, setup, students

SECTIONS = [each.SECTION for each in (overview, inbox, students, material, policy, runs, setup, operators)]
