"""Skills as files: the YAML form, and Agent Skills' `SKILL.md`."""
