"""Find the store in a database that other programs may use too."""

import sqlalchemy as sa

from hardwon.store import migrations

OWN = "hardwon"
USE_OWN = f"SELECT set_config('search_path', concat_ws(',', '{OWN}', nullif(current_setting('search_path'), '')), true)"
"""The rest of the path stays, since pgvector's types are on it."""

# Release 0.1.0 kept its format in Alembic's default table, which other programs use too.
_IS_OF_FIRST_RELEASE = f"""
    to_regclass('{migrations.POSTGRES_TABLE}') IS NULL AND to_regclass('{migrations.SQLITE_TABLE}') IS NOT NULL
    AND to_regclass('words_evidence') IS NOT NULL AND to_regclass('sightings') IS NOT NULL
"""
_NEEDS_OWN = f"""
    SELECT CASE
        WHEN to_regclass('{migrations.POSTGRES_TABLE}') IS NOT NULL OR ({_IS_OF_FIRST_RELEASE}) THEN false
        WHEN current_schema() <> 'public' THEN false
        WHEN to_regnamespace('{OWN}') IS NOT NULL THEN true
        WHEN NOT has_database_privilege(current_database(), 'CREATE') THEN false
        WHEN current_schema() IS NULL OR NOT has_schema_privilege(current_schema(), 'CREATE') THEN true
        ELSE EXISTS (SELECT FROM pg_tables WHERE schemaname = 'public')
    END
"""


def needs_own(connection: sa.Connection) -> bool:
    """A store stays where it is, and a schema that the user chose is used. Otherwise it keeps apart from others."""
    return bool(connection.exec_driver_sql(_NEEDS_OWN).scalar())


def make_room(connection: sa.Connection, *, in_own: bool) -> None:
    """Ready the transaction for a migration."""
    if in_own:
        # Even IF NOT EXISTS needs the right to create one.
        if connection.scalar(sa.text(f"SELECT to_regnamespace('{OWN}') IS NULL")):
            connection.exec_driver_sql(f"CREATE SCHEMA {OWN}")
        connection.exec_driver_sql(USE_OWN)
    elif connection.scalar(sa.text(f"SELECT {_IS_OF_FIRST_RELEASE}")):
        old, new = migrations.SQLITE_TABLE, migrations.POSTGRES_TABLE
        connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")
        connection.exec_driver_sql(f"ALTER TABLE {new} RENAME CONSTRAINT {old}_pkc TO {new}_pkc")
