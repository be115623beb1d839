"""Tables, migrations, the job queue and the search index.

Building a statement takes longer than running it, so those that every job or question needs are built once.
"""
