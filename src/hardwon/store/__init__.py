"""Tables, migrations, the job queue and the search index."""
