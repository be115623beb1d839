"""Alembic runs this file to apply the migrations."""

from alembic import context

from hardwon.store.migrations import version_table

connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table=version_table(connection))
context.run_migrations()
