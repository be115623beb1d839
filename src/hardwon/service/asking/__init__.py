"""Questions, briefs and searches."""
