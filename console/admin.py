"""Importing a section registers its models' pages."""

from console import inbox, material, operators, overview, policy, runs, setup, students, term, tools

SECTIONS = [each.SECTION for each in (overview, inbox, students, material, policy, tools, runs, term, setup, operators)]
