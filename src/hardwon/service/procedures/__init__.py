"""Procedures: skills, workflows, habits and preferences."""
