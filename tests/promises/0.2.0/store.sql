PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE account_commits ( account_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, "commit" TEXT NOT NULL, CONSTRAINT pk_account_commits PRIMARY KEY (account_pk, "commit"), CONSTRAINT fk_account_commits_account_pk FOREIGN KEY(account_pk) REFERENCES accounts (pk) ON DELETE CASCADE );
CREATE TABLE accounts ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, work_pk INTEGER, run_pk INTEGER, tenant TEXT NOT NULL, project TEXT NOT NULL, "key" TEXT NOT NULL, account TEXT, CONSTRAINT fk_accounts_work_pk FOREIGN KEY(work_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_accounts_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
CREATE TABLE aliases ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, id TEXT NOT NULL, entity_pk INTEGER NOT NULL, digest TEXT, CONSTRAINT fk_aliases_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_aliases_tenant_id UNIQUE (tenant, id) );
CREATE TABLE claims ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, at DATETIME NOT NULL, is_trusted BOOLEAN NOT NULL, claim TEXT NOT NULL );
CREATE TABLE command_uses ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, purpose TEXT NOT NULL, folder TEXT NOT NULL, part TEXT NOT NULL, tool TEXT NOT NULL, script TEXT NOT NULL, command TEXT NOT NULL, lineage TEXT NOT NULL, is_narrowed BOOLEAN NOT NULL, is_gone BOOLEAN NOT NULL, passed_at DATETIME, broke_at DATETIME, at DATETIME NOT NULL, CONSTRAINT fk_command_uses_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE commits ( tenant TEXT NOT NULL, project TEXT NOT NULL, hash TEXT NOT NULL, "key" TEXT, reverts TEXT, CONSTRAINT pk_commits PRIMARY KEY (tenant, project, hash) );
CREATE TABLE deliveries ( ingest_pk INTEGER NOT NULL, record_pk INTEGER NOT NULL, CONSTRAINT pk_deliveries PRIMARY KEY (ingest_pk, record_pk), CONSTRAINT fk_deliveries_ingest_pk FOREIGN KEY(ingest_pk) REFERENCES ingests (pk) ON DELETE CASCADE, CONSTRAINT fk_deliveries_record_pk FOREIGN KEY(record_pk) REFERENCES records (entity_pk) ON DELETE CASCADE );
CREATE TABLE diagnoses ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, note_pk INTEGER, tenant TEXT NOT NULL, project TEXT NOT NULL, "key" TEXT NOT NULL, digest TEXT NOT NULL, diagnosis TEXT NOT NULL, length INTEGER NOT NULL, is_read BOOLEAN NOT NULL, batch TEXT, reader TEXT, leased_until DATETIME, CONSTRAINT fk_diagnoses_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT fk_diagnoses_note_pk FOREIGN KEY(note_pk) REFERENCES entities (pk) ON DELETE SET NULL );
CREATE TABLE docs ( tenant TEXT NOT NULL, id TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, revision TEXT, "commit" TEXT, CONSTRAINT pk_docs PRIMARY KEY (tenant, id) );
CREATE TABLE entities ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, entity_type TEXT NOT NULL, status TEXT NOT NULL, tool TEXT, source TEXT, timestamp DATETIME NOT NULL, confidence FLOAT, needs_review TEXT, "key" TEXT, part_of TEXT, details TEXT, title TEXT NOT NULL, content TEXT NOT NULL, CONSTRAINT uq_entities_tenant_id UNIQUE (tenant, id) );
CREATE TABLE erased_occurrences ( run_pk INTEGER NOT NULL, failed_at BIGINT NOT NULL, CONSTRAINT pk_erased_occurrences PRIMARY KEY (run_pk, failed_at), CONSTRAINT fk_erased_occurrences_run_pk FOREIGN KEY(run_pk, failed_at) REFERENCES records (run_pk, position) ON DELETE CASCADE );
CREATE TABLE erased_tasks ( run_pk INTEGER NOT NULL, started_at BIGINT NOT NULL, CONSTRAINT pk_erased_tasks PRIMARY KEY (run_pk, started_at), CONSTRAINT fk_erased_tasks_run_pk FOREIGN KEY(run_pk, started_at) REFERENCES records (run_pk, position) ON DELETE CASCADE );
CREATE TABLE fixes ( entity_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, shape TEXT NOT NULL, remedy TEXT NOT NULL, written_remedy TEXT, successes BIGINT NOT NULL, settled_at DATETIME NOT NULL, authored TEXT NOT NULL, standing TEXT, learner_version INTEGER DEFAULT '1' NOT NULL, pattern TEXT, is_in_doubt BOOLEAN DEFAULT '0' NOT NULL, CONSTRAINT pk_fixes PRIMARY KEY (entity_pk), CONSTRAINT fk_fixes_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_fixes_tenant_signature_project_tool_remedy UNIQUE (tenant, signature, project, tool, remedy) );
CREATE TABLE former_names ( tenant TEXT NOT NULL, name TEXT NOT NULL, project TEXT NOT NULL, CONSTRAINT pk_former_names PRIMARY KEY (tenant, name) );
CREATE TABLE ingests ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, ingest_id TEXT NOT NULL, digest TEXT NOT NULL, run_pk INTEGER NOT NULL, source TEXT, success BOOLEAN, workflow TEXT, received_at DATETIME NOT NULL, no_lessons BOOLEAN, is_contributed BOOLEAN, CONSTRAINT fk_ingests_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT uq_ingests_tenant_ingest_id_project UNIQUE (tenant, ingest_id, project) );
CREATE TABLE instructions ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, path TEXT NOT NULL, rule TEXT NOT NULL );
CREATE TABLE jobs ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, status TEXT NOT NULL, ingest_pk INTEGER NOT NULL, claims INTEGER NOT NULL, failures INTEGER NOT NULL, due_at DATETIME, error TEXT, CONSTRAINT fk_jobs_ingest_pk FOREIGN KEY(ingest_pk) REFERENCES ingests (pk) ON DELETE CASCADE, CONSTRAINT uq_jobs_ingest_pk UNIQUE (ingest_pk) );
CREATE TABLE kept ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk INTEGER NOT NULL, run_pk INTEGER NOT NULL, origin TEXT NOT NULL, occurrence TEXT, task TEXT, text TEXT, CONSTRAINT fk_kept_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_kept_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE keys ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, tenant TEXT NOT NULL, digest TEXT NOT NULL, rights TEXT NOT NULL, rate TEXT NOT NULL, projects JSON, created_at DATETIME NOT NULL, revoked_at DATETIME, CONSTRAINT uq_keys_digest UNIQUE (digest) );
CREATE TABLE links ( entity_pk INTEGER NOT NULL, kind TEXT NOT NULL, target_pk INTEGER NOT NULL, CONSTRAINT pk_links PRIMARY KEY (entity_pk, kind, target_pk), CONSTRAINT fk_links_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_links_target_pk FOREIGN KEY(target_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE TABLE misses ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, miss TEXT NOT NULL, CONSTRAINT fk_misses_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE occurrences ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, fix_pk INTEGER NOT NULL, failed_at BIGINT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, occurrence TEXT NOT NULL, signature TEXT, CONSTRAINT fk_occurrences_fix_pk FOREIGN KEY(fix_pk) REFERENCES fixes (entity_pk) ON DELETE CASCADE, CONSTRAINT fk_occurrences_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE outcomes ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk INTEGER, prompt TEXT, tenant TEXT NOT NULL, project TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, success BOOLEAN NOT NULL, quality FLOAT, note TEXT, at DATETIME NOT NULL, CONSTRAINT fk_outcomes_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_outcomes_tenant_project_id UNIQUE (tenant, project, id) );
CREATE TABLE procedures ( entity_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL, invocations BIGINT NOT NULL, procedure TEXT, learner_version INTEGER DEFAULT '1' NOT NULL, CONSTRAINT pk_procedures PRIMARY KEY (entity_pk), CONSTRAINT fk_procedures_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_procedures_tenant_project_name UNIQUE (tenant, project, name) );
CREATE TABLE records ( entity_pk INTEGER NOT NULL, run_pk INTEGER NOT NULL, position BIGINT NOT NULL, ingest_id TEXT NOT NULL, digest TEXT NOT NULL, role TEXT NOT NULL, tool TEXT, exit_code BIGINT, is_error BOOLEAN, cwd TEXT, command TEXT, CONSTRAINT pk_records PRIMARY KEY (entity_pk), CONSTRAINT fk_records_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_records_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT uq_records_run_pk_position UNIQUE (run_pk, position) );
CREATE TABLE redactions ( tenant TEXT NOT NULL, rules TEXT NOT NULL, CONSTRAINT pk_redactions PRIMARY KEY (tenant) );
CREATE TABLE renames ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL, at DATETIME NOT NULL, until DATETIME NOT NULL );
CREATE TABLE run_ends ( tenant TEXT NOT NULL, digest TEXT NOT NULL, next_position BIGINT NOT NULL, CONSTRAINT pk_run_ends PRIMARY KEY (tenant, digest) );
CREATE TABLE runs ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, run_id TEXT, revision BIGINT NOT NULL, learned_revision BIGINT NOT NULL, learner_version INTEGER DEFAULT '1' NOT NULL, versioned_revision BIGINT DEFAULT '0' NOT NULL, CONSTRAINT uq_runs_tenant_project_run_id UNIQUE (tenant, project, run_id) );
CREATE TABLE sayings ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, record_pk INTEGER NOT NULL, note_pk INTEGER, "key" TEXT NOT NULL, is_trusted BOOLEAN NOT NULL, saying TEXT NOT NULL, CONSTRAINT fk_sayings_record_pk FOREIGN KEY(record_pk) REFERENCES turns (record_pk) ON DELETE CASCADE, CONSTRAINT fk_sayings_note_pk FOREIGN KEY(note_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE TABLE showings ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, at DATETIME NOT NULL, run_id TEXT, memory_pk INTEGER, characters INTEGER NOT NULL, followed TEXT, is_answer BOOLEAN NOT NULL, is_wrong BOOLEAN NOT NULL, CONSTRAINT uq_showings_tenant_project_id UNIQUE (tenant, project, id), CONSTRAINT fk_showings_memory_pk FOREIGN KEY(memory_pk) REFERENCES entities (pk) ON DELETE SET NULL );
CREATE TABLE sightings ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, error TEXT NOT NULL, passed_on_retry BOOLEAN NOT NULL, at DATETIME NOT NULL, CONSTRAINT fk_sightings_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE span_counts ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, read BIGINT NOT NULL, dropped BIGINT NOT NULL, tool_calls BIGINT NOT NULL, left_out_by TEXT );
CREATE TABLE stale ( kind TEXT NOT NULL, target_pk BIGINT NOT NULL, tenant TEXT NOT NULL, CONSTRAINT pk_stale PRIMARY KEY (kind, target_pk) );
CREATE TABLE submits ( tenant TEXT NOT NULL, "key" TEXT NOT NULL, at DATETIME NOT NULL, about TEXT, receipt TEXT NOT NULL, CONSTRAINT pk_submits PRIMARY KEY (tenant, "key") );
CREATE TABLE tasks ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, procedure_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, anchor TEXT NOT NULL, succeeded BOOLEAN NOT NULL, started_at BIGINT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, task TEXT NOT NULL, CONSTRAINT fk_tasks_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT fk_tasks_procedure_pk FOREIGN KEY(procedure_pk) REFERENCES procedures (entity_pk) ON DELETE CASCADE );
CREATE TABLE threads ( tenant TEXT NOT NULL, id TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL, channel TEXT NOT NULL, state TEXT NOT NULL, last_at DATETIME NOT NULL, draft TEXT, CONSTRAINT pk_threads PRIMARY KEY (tenant, id) );
CREATE TABLE turns ( record_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, digest TEXT NOT NULL, lineage JSON NOT NULL, at DATETIME NOT NULL, length INTEGER NOT NULL, state TEXT NOT NULL, batch TEXT, reader TEXT, leased_until DATETIME, CONSTRAINT pk_turns PRIMARY KEY (record_pk), CONSTRAINT fk_turns_record_pk FOREIGN KEY(record_pk) REFERENCES records (entity_pk) ON DELETE CASCADE );
CREATE TABLE vectors ( sequence INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk BIGINT NOT NULL, model TEXT, digest BLOB, vector BLOB, gist TEXT, CONSTRAINT uq_vectors_entity_pk UNIQUE (entity_pk) );
CREATE TABLE versions ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk INTEGER NOT NULL, at DATETIME NOT NULL, status TEXT NOT NULL, authored TEXT, note TEXT, procedure TEXT, record_pk INTEGER, name TEXT, CONSTRAINT fk_versions_record_pk FOREIGN KEY(record_pk) REFERENCES records (entity_pk) ON DELETE CASCADE, CONSTRAINT fk_versions_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE VIRTUAL TABLE words_evidence USING fts5(text, tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
CREATE VIRTUAL TABLE words_memory USING fts5(text, tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
CREATE TABLE work_files ( work_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, path TEXT NOT NULL, is_edited BOOLEAN NOT NULL, at DATETIME NOT NULL, CONSTRAINT pk_work_files PRIMARY KEY (work_pk, path), CONSTRAINT fk_work_files_work_pk FOREIGN KEY(work_pk) REFERENCES works (entity_pk) ON DELETE CASCADE );
CREATE TABLE works ( entity_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, at DATETIME NOT NULL, account TEXT NOT NULL, CONSTRAINT pk_works PRIMARY KEY (entity_pk), CONSTRAINT fk_works_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE INDEX ix_account_commits_tenant_project_commit ON account_commits (tenant, project, "commit");
CREATE INDEX ix_accounts_run_pk ON accounts (run_pk);
CREATE INDEX ix_accounts_tenant_project_key ON accounts (tenant, project, "key");
CREATE INDEX ix_accounts_work_pk ON accounts (work_pk);
CREATE INDEX ix_aliases_entity_pk ON aliases (entity_pk);
CREATE INDEX ix_claims_tenant_project ON claims (tenant, project);
CREATE INDEX ix_command_uses_run_pk ON command_uses (run_pk);
CREATE INDEX ix_command_uses_tenant_project_purpose_at ON command_uses (tenant, project, purpose, at);
CREATE INDEX ix_commits_tenant_project_reverts ON commits (tenant, project, reverts);
CREATE INDEX ix_deliveries_record_pk ON deliveries (record_pk);
CREATE INDEX ix_diagnoses_note_pk ON diagnoses (note_pk);
CREATE INDEX ix_diagnoses_run_pk ON diagnoses (run_pk);
CREATE INDEX ix_diagnoses_tenant_is_read ON diagnoses (tenant, is_read);
CREATE INDEX ix_diagnoses_tenant_project_digest ON diagnoses (tenant, project, digest);
CREATE INDEX ix_entities_inactive ON entities (tenant, timestamp) WHERE status != 'active';
CREATE INDEX ix_entities_key ON entities (tenant, "key") WHERE key IS NOT NULL;
CREATE INDEX ix_entities_needs_review ON entities (tenant, timestamp) WHERE needs_review IS NOT NULL;
CREATE INDEX ix_entities_newest ON entities (tenant, timestamp);
CREATE INDEX ix_entities_part_of ON entities (tenant, part_of) WHERE part_of IS NOT NULL;
CREATE INDEX ix_entities_tenant_entity_type_timestamp ON entities (tenant, entity_type, timestamp);
CREATE INDEX ix_entities_tenant_project_entity_type_timestamp ON entities (tenant, project, entity_type, timestamp);
CREATE INDEX ix_fixes_by_shape ON fixes (tenant, shape, successes, project, tool, signature, remedy, entity_pk);
CREATE INDEX ix_fixes_learner_version ON fixes (learner_version);
CREATE INDEX ix_fixes_settled_at ON fixes (settled_at);
CREATE INDEX ix_fixes_tenant_pattern ON fixes (tenant, pattern);
CREATE INDEX ix_ingests_run_pk ON ingests (run_pk);
CREATE INDEX ix_instructions_tenant_project ON instructions (tenant, project);
CREATE INDEX ix_jobs_due_at ON jobs (due_at);
CREATE INDEX ix_kept_entity_pk ON kept (entity_pk);
CREATE INDEX ix_kept_run_pk ON kept (run_pk);
CREATE INDEX ix_links_target_pk ON links (target_pk);
CREATE INDEX ix_misses_run_pk ON misses (run_pk);
CREATE INDEX ix_misses_tenant_signature_at ON misses (tenant, signature, at);
CREATE INDEX ix_occurrences_by_error ON occurrences (signature, fix_pk, at, run_pk);
CREATE INDEX ix_occurrences_fix_pk_at_run_pk ON occurrences (fix_pk, at, run_pk);
CREATE INDEX ix_occurrences_run_pk ON occurrences (run_pk);
CREATE INDEX ix_outcomes_entity_pk ON outcomes (entity_pk);
CREATE INDEX ix_procedures_learner_version ON procedures (learner_version);
CREATE INDEX ix_renames_tenant_project_old ON renames (tenant, project, old);
CREATE INDEX ix_runs_learner_version ON runs (learner_version);
CREATE INDEX ix_runs_overtaken ON runs (pk) WHERE versioned_revision < learned_revision;
CREATE INDEX ix_sayings_key ON sayings ("key");
CREATE INDEX ix_sayings_note_pk ON sayings (note_pk);
CREATE INDEX ix_sayings_record_pk ON sayings (record_pk);
CREATE INDEX ix_showings_by_time ON showings (tenant, at, project, kind, followed, is_wrong, characters);
CREATE INDEX ix_showings_memory_pk_at ON showings (memory_pk, at);
CREATE INDEX ix_sightings_by_error ON sightings (tenant, signature, project, tool, at, run_pk, passed_on_retry);
CREATE INDEX ix_sightings_run_pk ON sightings (run_pk);
CREATE INDEX ix_span_counts_tenant_project ON span_counts (tenant, project);
CREATE INDEX ix_tasks_procedure_pk_at ON tasks (procedure_pk, at);
CREATE INDEX ix_tasks_run_pk ON tasks (run_pk);
CREATE INDEX ix_tasks_tenant_project_anchor_procedure_pk ON tasks (tenant, project, anchor, procedure_pk);
CREATE INDEX ix_threads_tenant_state_last_at ON threads (tenant, state, last_at);
CREATE INDEX ix_turns_tenant_project_at ON turns (tenant, project, at);
CREATE INDEX ix_turns_tenant_project_digest ON turns (tenant, project, digest);
CREATE INDEX ix_turns_tenant_state_at ON turns (tenant, state, at);
CREATE INDEX ix_vectors_model_digest ON vectors (model, digest);
CREATE INDEX ix_versions_entity_pk ON versions (entity_pk);
CREATE INDEX ix_versions_record_pk ON versions (record_pk);
CREATE INDEX ix_work_files_by_path ON work_files (tenant, project, path, is_edited, at, work_pk);
CREATE INDEX ix_works_tenant_project_at ON works (tenant, project, at);
INSERT INTO "sqlite_sequence" VALUES ('runs', 14);
INSERT INTO "sqlite_sequence" VALUES ('entities', 71);
INSERT INTO "sqlite_sequence" VALUES ('ingests', 16);
INSERT INTO "sqlite_sequence" VALUES ('jobs', 16);
INSERT INTO "sqlite_sequence" VALUES ('vectors', 53);
INSERT INTO "sqlite_sequence" VALUES ('tasks', 4);
INSERT INTO "sqlite_sequence" VALUES ('sightings', 8);
INSERT INTO "sqlite_sequence" VALUES ('occurrences', 7);
INSERT INTO "sqlite_sequence" VALUES ('misses', 2);
INSERT INTO "sqlite_sequence" VALUES ('versions', 11);
INSERT INTO "sqlite_sequence" VALUES ('outcomes', 5);
INSERT INTO "sqlite_sequence" VALUES ('aliases', 4);
INSERT INTO "sqlite_sequence" VALUES ('showings', 1);
INSERT INTO "sqlite_sequence" VALUES ('sayings', 1);
INSERT INTO "sqlite_sequence" VALUES ('claims', 1);
INSERT INTO "sqlite_sequence" VALUES ('instructions', 2);
INSERT INTO "sqlite_sequence" VALUES ('command_uses', 2);
INSERT INTO "sqlite_sequence" VALUES ('accounts', 3);
INSERT INTO "sqlite_sequence" VALUES ('diagnoses', 1);
INSERT INTO "sqlite_sequence" VALUES ('renames', 1);
INSERT INTO "sqlite_sequence" VALUES ('kept', 1);
INSERT INTO "sqlite_sequence" VALUES ('keys', 1);
INSERT INTO "account_commits" VALUES (2, 'default', 'shop', 'eeeeeee');
INSERT INTO "accounts" VALUES (1, 42, 10, 'default', 'shop', '11a3efb4483a496562d639c5f5180ca0', '{"request":"Why does the checkout timeout test fail now and then?","conclusion":"The zebra shares one frozen clock with the others, so its timeout fires early.","state":"done","timestamp":"2026-03-01T09:00:05Z","files":["tests/conftest.py"],"files_read":["src/checkout.py"],"check":"pytest tests","commits":[],"pull_request":null,"follow_ups":"","positions":[0,5,4]}');
INSERT INTO "accounts" VALUES (2, 43, NULL, 'default', 'shop', 'commit:be948220b648101a591db41a4fc8cdf5', '{"request":"Pen the zebra","conclusion":"","state":"done","timestamp":"2026-03-02T00:00:00Z","files":["zebra.py"],"files_read":[],"check":null,"commits":["eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"],"pull_request":null,"follow_ups":"","positions":[]}');
INSERT INTO "accounts" VALUES (3, 60, 12, 'default', 'shop', '5d8eb7ab007630ebebc3c9ebaab23754', '{"request":"Check the settings, then publish the cart branch.","conclusion":"The settings are valid and cart is published.","state":"done","timestamp":"2026-12-31T10:46:18.429070Z","files":[],"files_read":[],"check":"python manage.py check","commits":[],"pull_request":null,"follow_ups":"","positions":[0,11,5]}');
INSERT INTO "alembic_version" VALUES ('0018');
INSERT INTO "aliases" VALUES (1, 'default', 'written', 15, '39ee61b7c97121e58f7fc76ac2abc68aaa498781e9e1dbd5852c3c5ade0d1d5d');
INSERT INTO "aliases" VALUES (2, 'default', 'feeding', 25, 'abb139f0be777376e1c23a52fa42c14c94deced641f933c548f80bd02828a59d');
INSERT INTO "aliases" VALUES (3, 'default', 'thr_0faea147ff08268e5cd3:76f5eb02c84e1221', 31, NULL);
INSERT INTO "aliases" VALUES (4, 'default', 'outdated', 61, 'e5f100c8841c61d83c9b85afc95ebb97c503b5c6f150cc01bc79220a233f53f0');
INSERT INTO "claims" VALUES (1, 'default', 'shop', '2026-12-31 10:46:18.161742', 1, '{"lesson":"Groom the zebra daily.","quote":"the zebra needs a daily brush","project":"shop","guard":null,"supersedes":null}');
INSERT INTO "command_uses" VALUES (1, 9, 'default', 'shop', 'test', '.', '', 'make test-zebra', 'test-zebra', 'make test-zebra', '', 0, 0, '2026-12-31 10:46:18.181488', NULL, '2026-12-31 10:46:18.181488');
INSERT INTO "command_uses" VALUES (2, 10, 'default', 'shop', 'test', '.', '', 'pytest', '', 'pytest tests', 'b4a697ec0b587c2b265621d76d7458b8', 0, 0, '2026-03-01 09:00:04.000000', NULL, '2026-03-01 09:00:04.000000');
INSERT INTO "commits" VALUES ('default', 'shop', 'eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee', 'commit:be948220b648101a591db41a4fc8cdf5', NULL);
INSERT INTO "deliveries" VALUES (1, 1);
INSERT INTO "deliveries" VALUES (2, 2);
INSERT INTO "deliveries" VALUES (2, 3);
INSERT INTO "deliveries" VALUES (2, 4);
INSERT INTO "deliveries" VALUES (2, 5);
INSERT INTO "deliveries" VALUES (3, 8);
INSERT INTO "deliveries" VALUES (3, 9);
INSERT INTO "deliveries" VALUES (3, 10);
INSERT INTO "deliveries" VALUES (4, 11);
INSERT INTO "deliveries" VALUES (4, 12);
INSERT INTO "deliveries" VALUES (4, 13);
INSERT INTO "deliveries" VALUES (5, 16);
INSERT INTO "deliveries" VALUES (5, 17);
INSERT INTO "deliveries" VALUES (5, 18);
INSERT INTO "deliveries" VALUES (6, 20);
INSERT INTO "deliveries" VALUES (6, 21);
INSERT INTO "deliveries" VALUES (7, 23);
INSERT INTO "deliveries" VALUES (9, 32);
INSERT INTO "deliveries" VALUES (10, 34);
INSERT INTO "deliveries" VALUES (11, 35);
INSERT INTO "deliveries" VALUES (11, 36);
INSERT INTO "deliveries" VALUES (11, 37);
INSERT INTO "deliveries" VALUES (11, 38);
INSERT INTO "deliveries" VALUES (11, 39);
INSERT INTO "deliveries" VALUES (11, 40);
INSERT INTO "deliveries" VALUES (12, 44);
INSERT INTO "deliveries" VALUES (13, 45);
INSERT INTO "deliveries" VALUES (13, 46);
INSERT INTO "deliveries" VALUES (13, 47);
INSERT INTO "deliveries" VALUES (13, 48);
INSERT INTO "deliveries" VALUES (13, 49);
INSERT INTO "deliveries" VALUES (13, 50);
INSERT INTO "deliveries" VALUES (13, 51);
INSERT INTO "deliveries" VALUES (13, 52);
INSERT INTO "deliveries" VALUES (13, 53);
INSERT INTO "deliveries" VALUES (13, 54);
INSERT INTO "deliveries" VALUES (13, 55);
INSERT INTO "deliveries" VALUES (13, 56);
INSERT INTO "deliveries" VALUES (14, 64);
INSERT INTO "deliveries" VALUES (14, 65);
INSERT INTO "deliveries" VALUES (14, 66);
INSERT INTO "deliveries" VALUES (15, 68);
INSERT INTO "deliveries" VALUES (16, 69);
INSERT INTO "deliveries" VALUES (16, 70);
INSERT INTO "deliveries" VALUES (16, 71);
INSERT INTO "diagnoses" VALUES (1, 10, NULL, 'default', 'shop', '11a3efb4483a496562d639c5f5180ca0', '8a81642be984e76aec96d0059c26081d', '{"at":"2026-03-01T09:00:05Z","position":5,"evidence":[0,1,5,4],"request":"Why does the checkout timeout test fail now and then?","failure":"pytest tests: FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow","conclusion":"The zebra shares one frozen clock with the others, so its timeout fires early.","check":"pytest tests"}', 297, 0, NULL, NULL, NULL);
INSERT INTO "docs" VALUES ('default', 'a928f3ae36dfafd5c43970afcca065be', 'shop', 'doc:zoo', 'zebra.md', '3e28c02984886387d8f2b525168312b8', NULL, NULL);
INSERT INTO "entities" VALUES (1, 'rec_87639bf0336ef783', 'other', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:17.348019', NULL, NULL, NULL, NULL, NULL, 'Another tenant''s zebra', 'Another tenant''s zebra');
INSERT INTO "entities" VALUES (2, 'rec_78d691d1e6065946', 'default', 'shop', 'record', 'active', NULL, 'transcript:zebra', '2026-12-31 10:46:17.440703', NULL, NULL, NULL, NULL, NULL, 'A zebra, é and 数据库', 'A zebra, é and 数据库');
INSERT INTO "entities" VALUES (3, 'rec_334e1953c63637d0', 'default', 'shop', 'record', 'active', NULL, 'transcript:zebra', '2026-12-31 10:46:17.440703', NULL, NULL, NULL, NULL, NULL, 'Publish zebra', 'Publish zebra');
INSERT INTO "entities" VALUES (4, 'rec_46df3c5e3b4bc7c2', 'default', 'shop', 'record', 'active', 'git', 'transcript:zebra', '2026-12-31 10:46:17.440703', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch zebra has no upstream branch.');
INSERT INTO "entities" VALUES (5, 'rec_2671e2c6e2978c12', 'default', 'shop', 'record', 'active', 'git', 'transcript:zebra', '2026-12-31 10:46:17.440703', NULL, NULL, NULL, NULL, NULL, 'git push -u origin zebra', '* [new branch] zebra -> zebra');
INSERT INTO "entities" VALUES (6, 'proc_3052a7ea88fd9aee', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-31 10:46:18.429070', 0.667, NULL, NULL, NULL, '{"name":"release-with-git","is_learned":true}', 'Publish zebra, with `git push`.', 'Publish zebra, with `git push`.
When: When asked to publish zebra; or to check the settings and publish the cart branch.
1. pip install pyyaml  # optional; Needed if you get: ModuleNotFoundError: No module named ''yaml''
2. python manage.py check  # optional; Check before going on
3. git push -u origin {branch}
Needs: pip
Needs: python
Needs: git
Take care: If `manage.py check` fails with "ModuleNotFoundError: No module named ''yaml''": run `pip install pyyaml`.
Take care: If `pip install` fails with "ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)": run `pip install pyyaml`.
Take care: If `git push` fails with "fatal: The current branch cart has no upstream branch.": run `git push -u origin {branch}`.
Example: git push -u origin {branch}
Example: pip install pyyaml
python manage.py check
git push -u origin {branch}');
INSERT INTO "entities" VALUES (8, 'rec_892ab8229de33a9a', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:17.627259', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (9, 'rec_287464ad2541dca8', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-31 10:46:17.627259', NULL, NULL, NULL, NULL, NULL, 'pip install -U pip', 'Successfully installed');
INSERT INTO "entities" VALUES (10, 'rec_f225a75e93f1a651', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:17.627259', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (11, 'rec_e32ee9622530e45f', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:17.668356', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (12, 'rec_c9fdb196bc45bcea', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-31 10:46:17.668356', NULL, NULL, NULL, NULL, NULL, 'pip install zebra', 'Successfully installed');
INSERT INTO "entities" VALUES (13, 'rec_a36ac08516a7d36a', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:17.668356', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'ready');
INSERT INTO "entities" VALUES (14, 'fix_415eb82c98615e51', 'default', 'shop', 'fix', 'active', 'python', NULL, '2026-12-31 10:46:17.772829', 0.643, NULL, NULL, NULL, NULL, 'ModuleNotFoundError: No module named ''zebra''', 'ModuleNotFoundError: No module named ''zebra''
make zebra');
INSERT INTO "entities" VALUES (15, 'written', 'default', 'shop', 'fix', 'active', NULL, NULL, '2026-12-31 10:46:17.805897', 0.444, NULL, NULL, NULL, NULL, 'error: the zebra is loose', 'error: the zebra is loose
close gate');
INSERT INTO "entities" VALUES (16, 'rec_b77c5e72dad4b99e', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:17.820272', NULL, NULL, NULL, NULL, NULL, 'Deploy the zebra service', 'Deploy the zebra service');
INSERT INTO "entities" VALUES (17, 'rec_26f106280c1e29ac', 'default', 'shop', 'record', 'active', 'kubectl', NULL, '2026-12-31 10:46:17.820272', NULL, NULL, NULL, NULL, NULL, 'kubectl apply -f zebra.yaml', 'deployment.apps/zebra configured');
INSERT INTO "entities" VALUES (18, 'rec_8ab4324daa5a8657', 'default', 'shop', 'record', 'active', 'kubectl', NULL, '2026-12-31 10:46:17.820272', NULL, NULL, NULL, NULL, NULL, 'kubectl rollout status deployment/zebra', 'successfully rolled out');
INSERT INTO "entities" VALUES (19, 'proc_b71a4f47f3b24912', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-31 10:46:17.820272', 0.5, NULL, NULL, NULL, '{"name":"deploy-service-with-kubectl","is_learned":true}', 'Deploy the {service} service, with `kubectl apply`.', 'Deploy the {service} service, with `kubectl apply`.
When: When asked to deploy the {service} service.
1. kubectl apply -f {service}.yaml
2. kubectl rollout status deployment/{service}  # Check that it worked
Needs: kubectl
Example: kubectl apply -f zebra.yaml
kubectl rollout status deployment/zebra');
INSERT INTO "entities" VALUES (20, 'rec_b42e447962ce83e6', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:17.863698', NULL, NULL, NULL, NULL, NULL, 'Back up the database', 'Back up the database');
INSERT INTO "entities" VALUES (21, 'rec_4082c70fa12ceb79', 'default', 'shop', 'record', 'active', 'pg_dump', NULL, '2026-12-31 10:46:17.863698', NULL, NULL, NULL, NULL, NULL, 'pg_dump shop -f shop.sql', '');
INSERT INTO "entities" VALUES (23, 'rec_ac73c4995aa6299e', 'default', 'shop', 'record', 'active', NULL, 'skill:zebra', '2026-12-31 10:46:17.928296', NULL, NULL, NULL, NULL, NULL, 'SKILL: groom Brush the zebra', 'SKILL: groom
Brush the zebra');
INSERT INTO "entities" VALUES (24, 'proc_9b725685a4c30aa6', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-31 10:46:17.933375', 0.444, NULL, NULL, NULL, '{"name":"groom","is_learned":false}', 'Brush the zebra', 'Brush the zebra');
INSERT INTO "entities" VALUES (25, 'feeding', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-31 10:46:18.538629', 0.643, NULL, NULL, NULL, '{"name":"feed-the-zebra","is_learned":false}', 'Feed the zebra', 'Feed the zebra
1. Fetch hay
2. Fill the trough');
INSERT INTO "entities" VALUES (26, 'dec_5be9f58aadf16c5a', 'default', 'shop', 'agent_decision', 'active', 'gate', NULL, '2026-12-31 10:46:18.005449', 0.0, NULL, '6ffd46f46cb0381120f25fb2d7bc225e', NULL, '{"task":"Pen the zebra","success":false,"outcome":"It ran"}', 'gate: Pen the zebra', 'Task: Pen the zebra
It failed: It ran');
INSERT INTO "entities" VALUES (27, 'doc_66e1436f5c7476f9', 'default', 'shop', 'doc', 'active', NULL, 'doc:zoo', '2026-12-31 10:46:18.040314', NULL, NULL, NULL, 'a928f3ae36dfafd5c43970afcca065be', '{"path":"zebra.md","heading":"Zebra"}', 'Zebra', 'It has stripes.');
INSERT INTO "entities" VALUES (28, 'msg_96277dc55a1a80ae', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:00:00.000000', NULL, NULL, '9a4c68be6917a7479f376160d03fb73e', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1","channel":"ops","username":"asker","thread_id":"t1"}', 'The build fails: ``` error: zebra has no saddle ```', 'The build fails:
```
error: zebra has no saddle
```');
INSERT INTO "entities" VALUES (29, 'msg_7dee1d49551dbb9d', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:01:00.000000', NULL, NULL, '1a983e0cadd1d05d7901cac296512700', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1-1","channel":"ops","username":"helper","thread_id":"t1"}', 'Try `make saddle`', 'Try `make saddle`');
INSERT INTO "entities" VALUES (30, 'msg_26ca536c4dad712b', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:02:00.000000', NULL, NULL, 'e9b9ded9d420db6ef21cd315dd4d5e3f', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1-2","channel":"ops","username":"asker","thread_id":"t1"}', 'That worked, thanks!', 'That worked, thanks!');
INSERT INTO "entities" VALUES (31, 'note_579335775d8072e9', 'default', 'shop', 'learning', 'active', NULL, NULL, '2026-12-31 10:46:18.090860', 0.444, NULL, '5a6dbd538baf7648c7db1f270d92e2bf', NULL, '{"context":"mattermost #ops, 2026-03-02, thread thr_0faea147ff08268e5cd3"}', 'Zebra', 'Saddle');
INSERT INTO "entities" VALUES (32, 'rec_29c79caff904bfbc', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.102324', NULL, NULL, NULL, NULL, NULL, 'Never ride the zebra.', 'Never ride the zebra.');
INSERT INTO "entities" VALUES (33, 'note_dbe351237b55bb10', 'default', 'shop', 'correction', 'proposed', NULL, NULL, '2026-12-31 10:46:18.102324', 0.444, NULL, NULL, NULL, '{"is_learned":true,"quote":"Never ride the zebra.","times_said":1}', 'Never ride the zebra.', 'Never ride the zebra.');
INSERT INTO "entities" VALUES (34, 'rec_b1d75badc742622b', 'default', 'shop', 'record', 'active', 'make', NULL, '2026-12-31 10:46:18.181488', NULL, NULL, NULL, NULL, NULL, 'make test-zebra', '');
INSERT INTO "entities" VALUES (35, 'rec_27dec2252d979fb2', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-03-01 09:00:00.000000', NULL, NULL, NULL, NULL, NULL, 'Why does the checkout timeout test fail now and then?', 'Why does the checkout timeout test fail now and then?');
INSERT INTO "entities" VALUES (36, 'rec_aca55f69173c147b', 'default', 'shop', 'record', 'active', 'pytest', NULL, '2026-03-01 09:00:01.000000', NULL, NULL, NULL, NULL, NULL, 'pytest tests', 'FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow');
INSERT INTO "entities" VALUES (37, 'rec_b48157e2f4acccaf', 'default', 'shop', 'record', 'active', 'read', NULL, '2026-03-01 09:00:02.000000', NULL, NULL, NULL, NULL, NULL, '{"file_path": "/home/dev/shop/src/checkout.py"}', '1	code');
INSERT INTO "entities" VALUES (38, 'rec_9bddde34c3c24075', 'default', 'shop', 'record', 'active', 'edit', NULL, '2026-03-01 09:00:03.000000', NULL, NULL, NULL, NULL, NULL, '{"file_path": "/home/dev/shop/tests/conftest.py", "old_string": "old", "new_string": "new"}', 'The file has been updated.');
INSERT INTO "entities" VALUES (39, 'rec_3ddd48bcb51d0792', 'default', 'shop', 'record', 'active', 'pytest', NULL, '2026-03-01 09:00:04.000000', NULL, NULL, NULL, NULL, NULL, 'pytest tests', '12 passed in 0.4s');
INSERT INTO "entities" VALUES (40, 'rec_7241f3838aad95f1', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-03-01 09:00:05.000000', NULL, NULL, NULL, NULL, NULL, 'The zebra shares one frozen clock with the others, so its timeout fires early.', 'The zebra shares one frozen clock with the others, so its timeout fires early.');
INSERT INTO "entities" VALUES (41, 'fix_61dbf82c509761d2', 'default', 'shop', 'fix', 'active', 'pytest', NULL, '2026-03-01 09:00:04.000000', 0.134, NULL, NULL, NULL, NULL, 'FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow', 'FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow
# edit tests/conftest.py: replace `old` with `new`');
INSERT INTO "entities" VALUES (42, 'work_5cf1823bc61f387e', 'default', 'shop', 'work', 'active', NULL, NULL, '2026-03-01 09:00:05.000000', NULL, NULL, NULL, NULL, '{}', 'Why does the checkout timeout test fail now and then?', 'Work of 2026-03-01: done. It is an account to read, not steps to repeat.
Asked: Why does the checkout timeout test fail now and then?
Changed: tests/conftest.py
Check that passed: pytest tests
Concluded: The zebra shares one frozen clock with the others, so its timeout fires early.');
INSERT INTO "entities" VALUES (43, 'work_e2402e1ee69c631d', 'default', 'shop', 'work', 'active', NULL, NULL, '2026-03-02 00:00:00.000000', NULL, NULL, NULL, NULL, '{}', 'Pen the zebra', 'Work of 2026-03-02: done. It is an account to read, not steps to repeat.
Asked: Pen the zebra
Changed: zebra.py
Commits: eeeeeeeeeeee');
INSERT INTO "entities" VALUES (44, 'rec_e4df2a7cab62b0f3', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.398219', NULL, NULL, NULL, NULL, NULL, 'The last job, so that all have ended', 'The last job, so that all have ended');
INSERT INTO "entities" VALUES (45, 'rec_e953a641e4b201a0', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'Check the settings, then publish the cart branch.', 'Check the settings, then publish the cart branch.');
INSERT INTO "entities" VALUES (46, 'rec_f14caa8d3c7532d9', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'python manage.py check', 'Traceback (most recent call last):
  File "/srv/shop/manage.py", line 3, in <module>
    import yaml
ModuleNotFoundError: No module named ''yaml''
');
INSERT INTO "entities" VALUES (47, 'rec_767c315652efd5fb', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'pip install yaml', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
');
INSERT INTO "entities" VALUES (48, 'rec_e0d62efb2fc75a56', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'The package has another name than its module.', 'The package has another name than its module.');
INSERT INTO "entities" VALUES (49, 'rec_2766bf0a071ad577', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'pip install pyyaml', 'Successfully installed pyyaml-6.0.2
');
INSERT INTO "entities" VALUES (50, 'rec_e9a86e09a8dbf876', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'python manage.py check', 'Settings are valid.
');
INSERT INTO "entities" VALUES (51, 'rec_496c5db7796d9e1e', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "entities" VALUES (52, 'rec_1dbc2aeddd99c0a5', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'git status -sb', '## cart
');
INSERT INTO "entities" VALUES (53, 'rec_4eeeb893d6138774', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'git fetch origin', '');
INSERT INTO "entities" VALUES (54, 'rec_55e9258745da8df1', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "entities" VALUES (55, 'rec_a884764e8690e84c', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'git push -u origin cart', 'To example.com:shop.git
 * [new branch]      cart -> cart
branch ''cart'' set up to track ''origin/cart''.
');
INSERT INTO "entities" VALUES (56, 'rec_61275f6cfc916b3e', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, NULL, 'The settings are valid and cart is published.', 'The settings are valid and cart is published.');
INSERT INTO "entities" VALUES (57, 'fix_f903c7fba32cd566', 'default', 'shop', 'fix', 'active', 'python', NULL, '2026-12-31 10:46:18.429070', 0.5, NULL, NULL, NULL, NULL, 'ModuleNotFoundError: No module named ''yaml''', 'ModuleNotFoundError: No module named ''yaml''
pip install pyyaml');
INSERT INTO "entities" VALUES (58, 'fix_12d9a322a15fd2ca', 'default', 'shop', 'fix', 'active', 'pip', NULL, '2026-12-31 10:46:18.429070', 0.324, NULL, NULL, NULL, NULL, 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
pip install pyyaml');
INSERT INTO "entities" VALUES (59, 'fix_169774261bcf734a', 'default', 'shop', 'fix', 'active', 'git', NULL, '2026-12-31 10:46:18.429070', 0.444, NULL, NULL, NULL, NULL, 'fatal: The current branch cart has no upstream branch.', 'fatal: The current branch cart has no upstream branch.
git push -u origin cart');
INSERT INTO "entities" VALUES (60, 'work_f4a6871e93cd4e20', 'default', 'shop', 'work', 'active', NULL, NULL, '2026-12-31 10:46:18.429070', NULL, NULL, NULL, NULL, '{}', 'Check the settings, then publish the cart branch.', 'Work of 2026-12-31: done. It is an account to read, not steps to repeat.
Asked: Check the settings, then publish the cart branch.
Check that passed: python manage.py check
Concluded: The settings are valid and cart is published.');
INSERT INTO "entities" VALUES (61, 'outdated', 'default', 'shop', 'learning', 'retired', NULL, NULL, '2026-12-31 10:46:18.573201', 0.0, NULL, '7b4f231551aaf61ae70ed270b9c94c18', NULL, '{}', 'Migrations run last', 'Apply the schema after the deploy.');
INSERT INTO "entities" VALUES (62, 'note_7188b2ae33e49321', 'default', 'shop', 'learning', 'active', NULL, NULL, '2026-12-31 10:46:18.571183', 0.444, NULL, 'c258374e871211f508917c97f33b1ee1', NULL, '{}', 'Migrations run first', 'Apply the schema first.');
INSERT INTO "entities" VALUES (63, 'note_c13c6487f100671d', 'default', 'shop', 'pattern', 'proposed', NULL, NULL, '2026-12-31 10:46:18.578811', 0.0, NULL, '4bcf65d1f00b4ea9bc4a7af3b997e66a', NULL, '{}', 'The rates feed is slow at midnight', 'Wait five minutes before a retry.');
INSERT INTO "entities" VALUES (64, 'rec_e6fd110482fdaf9d', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:18.586601', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''toml''
');
INSERT INTO "entities" VALUES (65, 'rec_b3c4540fd129452c', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-31 10:46:18.586601', NULL, NULL, NULL, NULL, NULL, 'pip install toml', 'Successfully installed');
INSERT INTO "entities" VALUES (66, 'rec_4ccfda8468d27b11', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-31 10:46:18.586601', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'ready');
INSERT INTO "entities" VALUES (67, 'fix_9815c53b503249ca', 'default', 'shop', 'fix', 'active', 'python', NULL, '2026-12-31 10:46:18.639555', 0.667, NULL, NULL, NULL, NULL, 'ModuleNotFoundError: No module named ''toml''', 'ModuleNotFoundError: No module named ''toml''
pip install toml');
INSERT INTO "entities" VALUES (68, 'rec_7e9ee3c425240f67', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.646025', NULL, NULL, NULL, NULL, NULL, 'It was not that', 'It was not that');
INSERT INTO "entities" VALUES (69, 'rec_2b7b07523b11d013', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.716584', NULL, NULL, NULL, NULL, NULL, './release.sh', 'bash: ./release.sh: Permission denied');
INSERT INTO "entities" VALUES (70, 'rec_bc74ac8617fcffcb', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.716584', NULL, NULL, NULL, NULL, NULL, 'chmod +x release.sh', '');
INSERT INTO "entities" VALUES (71, 'rec_156d125fb61e508a', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-31 10:46:18.716584', NULL, NULL, NULL, NULL, NULL, './release.sh', 'ok');
INSERT INTO "erased_occurrences" VALUES (2, 2);
INSERT INTO "erased_tasks" VALUES (5, 0);
INSERT INTO "fixes" VALUES (14, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', '91043c7da50454403a8b66cceac9cd06', 'b4478cfd7664fd8038ae1af67f48570d', 'b3b1af60eb37ae3a51f22cd102df5ab1', 1, '2026-12-31 10:46:18.360528', '{"symptom":null,"steps":["make zebra"],"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''zebra''","signature":"9678cfad2946838ce2c153d69c72f69f","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"make zebra","key":"a265df2d9de676b8a95d1adcda6eb17c"}],"did_not_help":[],"cautions":[],"confidence":0.643,"successes":1,"failures":0,"runs":0,"runs_met":1,"is_demonstrated":false,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":"2026-12-31T10:46:17.772829Z","origin":{"ingest_id":"cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902","source":null,"is_demonstration":false,"lineage":["91c620b89a486a69e64cec9c10116663"]}}', 3, NULL, 0);
INSERT INTO "fixes" VALUES (15, 'default', 'shop', '', '6506e9f7c3bc82fb952fa89ef62e1dbd', '6506e9f7c3bc82fb952fa89ef62e1dbd', '169f73da280b635b73f445edfc8c90dc', '169f73da280b635b73f445edfc8c90dc', 0, '2026-12-31 10:46:18.364195', '{"symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"steps":["close gate"],"status":"active","status_at":"2026-12-31T10:46:17.805897Z","citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"close gate","key":"8d9138142863152b60268d52ac81aef8"}],"did_not_help":[],"cautions":[],"confidence":0.444,"successes":0,"failures":0,"runs":0,"runs_met":0,"is_demonstrated":false,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":null,"origin":null}', 3, NULL, 0);
INSERT INTO "fixes" VALUES (41, 'default', 'shop', 'pytest', '1fa6a9b9d0b71675ad37b349ce29c6eb', '8b8f27554b082558883116b9083e2592', '6014262363955c239e9983a58a07f08c', NULL, 1, '2026-12-31 10:46:18.381445', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"pytest","command":"pytest tests","error":"FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow","signature":"1fa6a9b9d0b71675ad37b349ce29c6eb","shape":"8b8f27554b082558883116b9083e2592","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"edit","edit":{"paths":["tests/conftest.py"],"removed":"old","added":"new"},"call":null,"quotes":"","text":"# edit tests/conftest.py: replace `old` with `new`","key":"f43f74df1af2958324e9fc9185542f15"}],"did_not_help":[],"cautions":["transient"],"confidence":0.134,"successes":1,"failures":0,"runs":1,"runs_met":1,"is_demonstrated":false,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":"2026-03-01T09:00:04Z","origin":{"ingest_id":"9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0","source":null,"is_demonstration":false,"lineage":["b4a697ec0b587c2b265621d76d7458b8"]}}', 3, NULL, 0);
INSERT INTO "fixes" VALUES (57, 'default', 'shop', 'python', 'd524081e9d52c09e934300ab8470335d', '91043c7da50454403a8b66cceac9cd06', 'b797d5aff0ece0797fe9d99fa941f2c7', NULL, 1, '2026-12-31 10:46:18.493618', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"python","command":"python manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","signature":"d524081e9d52c09e934300ab8470335d","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["/srv/shop/manage.py"],"site":"import yaml","raiser":"File \"/srv/shop/manage.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install pyyaml","key":"1abb63b036664872335676910bab2220"}],"did_not_help":["pip install yaml"],"cautions":[],"confidence":0.5,"successes":1,"failures":0,"runs":1,"runs_met":1,"is_demonstrated":true,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":"2026-12-31T10:46:18.429070Z","origin":{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}}', 3, NULL, 0);
INSERT INTO "fixes" VALUES (58, 'default', 'shop', 'pip', '13c0c92dd9e2c0a75173d52ba77cb35d', '875621e0a3ebd09b53ff93de7a313e96', '08b75bb24af9535be00d91a19b71ddbf', NULL, 1, '2026-12-31 10:46:18.495784', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"pip","command":"pip install yaml","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\nERROR: No matching distribution found for yaml","signature":"13c0c92dd9e2c0a75173d52ba77cb35d","shape":"875621e0a3ebd09b53ff93de7a313e96","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","edit":null,"call":null,"quotes":"","text":"pip install pyyaml","key":"8df60d49f70a3f62a3e225ffd3bde33c"}],"did_not_help":[],"cautions":[],"confidence":0.324,"successes":1,"failures":0,"runs":1,"runs_met":1,"is_demonstrated":true,"doubt":"doubt.chooses_for_its_task","is_obvious":false,"varies":[],"last_confirmed":"2026-12-31T10:46:18.429070Z","origin":{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}}', 3, '2ae398dcf6a2687b50ce7b2aa92eedbb', 0);
INSERT INTO "fixes" VALUES (59, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', '6eb500353223d434c518cfa593f48c4c', '35a743b9a8bfdae151f3911071a03c05', NULL, 1, '2026-12-31 10:46:18.498870', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"git","command":"git push","error":"fatal: The current branch cart has no upstream branch.","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","shape":"6eb500353223d434c518cfa593f48c4c","vague":false,"asides":["To push the current branch and set the remote as upstream, use","git push --set-upstream origin cart"],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","edit":null,"call":null,"quotes":"","text":"git push -u origin cart","key":"d02eecd49265e33fa19b2dfdd4e3bbd7"}],"did_not_help":["git fetch origin"],"cautions":[],"confidence":0.444,"successes":1,"failures":0,"runs":1,"runs_met":1,"is_demonstrated":true,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":"2026-12-31T10:46:18.429070Z","origin":{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}}', 3, 'a3e7c6344fad815dc5587739df7ea222', 0);
INSERT INTO "fixes" VALUES (67, 'default', 'shop', 'python', '0d37ae36f1bee4010c62d6339e094877', '91043c7da50454403a8b66cceac9cd06', '003a72add4bf87dd87e6b66f6289e9a2', NULL, 2, '2026-12-31 10:46:18.668580', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''toml''","signature":"0d37ae36f1bee4010c62d6339e094877","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install toml","key":"3b2a06b76b33a66dbc3c787c43ed7a6b"}],"did_not_help":[],"cautions":[],"confidence":0.667,"successes":2,"failures":0,"runs":1,"runs_met":1,"is_demonstrated":false,"doubt":"","is_obvious":false,"varies":[],"last_confirmed":"2026-12-31T10:46:18.639555Z","origin":{"ingest_id":"027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7","source":null,"is_demonstration":false,"lineage":["3c194721fca71e1e95f19cce208f420d"]}}', 3, NULL, 0);
INSERT INTO "former_names" VALUES ('default', 'shop-stable', 'shop');
INSERT INTO "ingests" VALUES (1, 'other', 'shop', '949ea9c629f5719fd5a6b3fb01d4b7bd946e113972043b93e7dcf9fb92f73e56', '00271cffe054271f3c69a0492bfa11613d6bf88fe8e78494c9fcc852b4ac51d8', 1, NULL, NULL, NULL, '2026-12-31 10:46:17.348019', NULL, 0);
INSERT INTO "ingests" VALUES (2, 'default', 'shop', 'first', 'e416d1adbcebd43d07f93c39dc52577a4f7de3c913be0caf5d10e8d286019ed0', 2, 'transcript:zebra', NULL, NULL, '2026-12-31 10:46:17.440703', NULL, 0);
INSERT INTO "ingests" VALUES (3, 'default', 'shop', '3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81', 'f107279a617fa264f6adfddee1cdbe333c65f3cd3861503860eab15b5f467267', 3, NULL, NULL, NULL, '2026-12-31 10:46:17.627259', NULL, 0);
INSERT INTO "ingests" VALUES (4, 'default', 'shop', 'cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902', '003257ffd1eb1378a4e7657aee87ba06d2a10ae356ea736c92f0422b1b01905c', 3, NULL, NULL, NULL, '2026-12-31 10:46:17.668356', NULL, 0);
INSERT INTO "ingests" VALUES (5, 'default', 'shop', '6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa', 'c55d3c75122d62acfd72e521e90d66a56c20108437ff05ae2c726d1e350eace3', 4, NULL, NULL, NULL, '2026-12-31 10:46:17.820272', NULL, 0);
INSERT INTO "ingests" VALUES (6, 'default', 'shop', '169a27a3946fdd475dd3e68fd8efdd975e17334c1e11071de194b2a4721bde8f', 'dfe08e6781d9435906558c9a0b4c9dcc1ca41cd8b801e5316fa0488e4d85df3d', 5, NULL, NULL, NULL, '2026-12-31 10:46:17.863698', NULL, 0);
INSERT INTO "ingests" VALUES (7, 'default', 'shop', '5cb7ef17065747d5c4f874a04e860b99b67c4f74abd10949518c5beaa95d96a1', '00e7fd97732e24ae034456d778ed3aac44bdead720c71bf0f4ae01de9d0bb3ca', 6, 'skill:zebra', NULL, NULL, '2026-12-31 10:46:17.928296', NULL, 0);
INSERT INTO "ingests" VALUES (8, 'default', 'shop', '603668a4553eaf522166f8103060ccedd344737bcf56f08c17e85b4df306a47c', '3c11e2d805f221cc279e2e32ebfc39841beb4d94920d1ffc465e719397e847dd', 7, NULL, NULL, NULL, '2026-12-31 10:46:18.004564', NULL, 0);
INSERT INTO "ingests" VALUES (9, 'default', 'shop', '61850db5988ff393eabacd9a3f812e9920eb726df4de62aafb5075c8382e79b4', '35c0e8527b90a430b9f8f50312ff2b3a02e8690036689ef55eadb46cc160b6f1', 8, NULL, NULL, NULL, '2026-12-31 10:46:18.102324', NULL, 0);
INSERT INTO "ingests" VALUES (10, 'default', 'shop', '2160a03cd99eba3180d068d451c4aac6389027bd7e20cdc03c7962df546f2a34', '6d037bc9dad71db09954f656abafef5ff6d1d7eff5e87b55f7c5f796aeb85e25', 9, NULL, NULL, NULL, '2026-12-31 10:46:18.181488', NULL, 0);
INSERT INTO "ingests" VALUES (11, 'default', 'shop', '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', 'bda9f26b5767dab9977c06d871c2ae4cd970c0e0fab10e6ad52eb6f5773efa21', 10, NULL, NULL, NULL, '2026-12-31 10:46:18.208236', NULL, 0);
INSERT INTO "ingests" VALUES (12, 'default', 'shop', '1fe148c2216ea6413d9c05b2d669848350ca84306d1b4b22ec7881ce65e6e5e4', '43e5d91cc5b24c8089a6fb35a97f9d8d594369237fab0c3516790641d73f8203', 11, NULL, NULL, NULL, '2026-12-31 10:46:18.398219', NULL, 0);
INSERT INTO "ingests" VALUES (13, 'default', 'shop', 'example', '4f8ff2c20a0d4a95ee22690e1a85ecdb8b5e7b6c1eca6d4e75acf2ced76812c2', 12, NULL, NULL, NULL, '2026-12-31 10:46:18.429070', NULL, 0);
INSERT INTO "ingests" VALUES (14, 'default', 'shop', '027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7', '05344d8325c09c0a620f167f47b6addc62223a4196b93f07b24a7406eb359649', 13, NULL, NULL, NULL, '2026-12-31 10:46:18.586601', NULL, 0);
INSERT INTO "ingests" VALUES (15, 'default', 'shop', '316262a3094a1a42fc991ba2896406fb6f854df355f8ab8ce0974eb9c13ab957', '42dd19270ae02bf1ec5d55ecd5e5918dbd2704c596ade0b9ba4d6e6bc9d3ec84', 13, NULL, NULL, NULL, '2026-12-31 10:46:18.646025', NULL, 0);
INSERT INTO "ingests" VALUES (16, 'default', 'shop', 'queued', '90c4e4c22e9386c83ef8937da41df29368f3420528111ea7b0adf04a9fd31249', 14, NULL, NULL, NULL, '2026-12-31 10:46:18.716584', NULL, 0);
INSERT INTO "instructions" VALUES (1, 'default', 'shop', 'AGENTS.md', 'Count the zebra''s stripes.');
INSERT INTO "instructions" VALUES (2, 'default', 'shop', 'CLAUDE.md', 'Water the zebra.');
INSERT INTO "jobs" VALUES (1, 'job_67ef8b6129ae3406', 'done', 1, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (2, 'job_635c520aef4ef4f3', 'done', 2, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (3, 'job_aa192f7c3207b665', 'done', 3, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (4, 'job_cf4dd3320b7f88df', 'done', 4, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (5, 'job_85fa017317f86148', 'done', 5, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (6, 'job_f2b25810522f496f', 'done', 6, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (7, 'job_71d91404631cd688', 'done', 7, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (8, 'job_57ac911246a83ab8', 'done', 8, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (9, 'job_790f5175a9bffcca', 'done', 9, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (10, 'job_2926314d5246d84a', 'done', 10, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (11, 'job_a6c66d55efb711b3', 'done', 11, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (12, 'job_88aa619d34c4a860', 'done', 12, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (13, 'job_722e6eefea6317dd', 'done', 13, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (14, 'job_e7559533c7e0fbae', 'done', 14, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (15, 'job_7fab4b24f028099c', 'done', 15, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (16, 'job_caf387e494bd9d57', 'pending', 16, 0, 0, '2026-12-31 10:46:18.716584', NULL);
INSERT INTO "kept" VALUES (1, 67, 13, '{"ingest_id":"027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7","source":null,"is_demonstration":false,"lineage":["3c194721fca71e1e95f19cce208f420d"]}', '{"symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''toml''","signature":"0d37ae36f1bee4010c62d6339e094877","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install toml","key":"3b2a06b76b33a66dbc3c787c43ed7a6b"}],"remedy":"003a72add4bf87dd87e6b66f6289e9a2","did_not_help":[],"failed_at":0,"fixed_by":[1],"confirmed_at":2,"strength":1.0,"pattern":"","doubt":"","is_obvious":false,"at":"2026-12-31T10:46:18.586601Z"}', NULL, NULL);
INSERT INTO "keys" VALUES (1, 'ci', 'default', '288af1e40760ef10900efafeaa3d8ccaa77d7af78b64ee89de6889c4a90a612e', 'full', '6000/minute', '["shop"]', '2026-12-31 10:46:18.741537', NULL);
INSERT INTO "links" VALUES (25, 'related', 15);
INSERT INTO "links" VALUES (31, 'evidence', 28);
INSERT INTO "links" VALUES (31, 'evidence', 29);
INSERT INTO "links" VALUES (31, 'evidence', 30);
INSERT INTO "links" VALUES (33, 'evidence', 32);
INSERT INTO "links" VALUES (62, 'supersedes', 61);
INSERT INTO "misses" VALUES (1, 3, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', '2026-12-31 10:46:17.627259', '{"ingest_id":"3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81","source":null,"is_demonstration":false,"lineage":["91c620b89a486a69e64cec9c10116663"]}', '{"tool":"python","signature":"9678cfad2946838ce2c153d69c72f69f","actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install -U pip","key":"7272ef20d29fce17f45d478c9eb3df59"}],"position":2,"at":"2026-12-31T10:46:17.627259Z"}');
INSERT INTO "misses" VALUES (2, 12, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', '2026-12-31 10:46:18.429070', '{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}', '{"tool":"git","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"git fetch origin","key":"839d6caee06745ca0265b1a23cde13a7"}],"position":9,"at":"2026-12-31T10:46:18.429070Z"}');
INSERT INTO "occurrences" VALUES (2, 3, 14, 0, '2026-12-31 10:46:17.668356', '{"ingest_id":"cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902","source":null,"is_demonstration":false,"lineage":["91c620b89a486a69e64cec9c10116663"]}', '{"symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''zebra''","signature":"9678cfad2946838ce2c153d69c72f69f","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install zebra","key":"93015db3ef966075c1e545043a5f87c1"}],"remedy":"b4478cfd7664fd8038ae1af67f48570d","did_not_help":["pip install -U pip"],"failed_at":0,"fixed_by":[4],"confirmed_at":5,"strength":1.0,"pattern":"","doubt":"","is_obvious":false,"at":"2026-12-31T10:46:17.668356Z"}', '9678cfad2946838ce2c153d69c72f69f');
INSERT INTO "occurrences" VALUES (3, 10, 41, 1, '2026-03-01 09:00:04.000000', '{"ingest_id":"9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0","source":null,"is_demonstration":false,"lineage":["b4a697ec0b587c2b265621d76d7458b8"]}', '{"symptom":{"tool":"pytest","command":"pytest tests","error":"FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow","signature":"1fa6a9b9d0b71675ad37b349ce29c6eb","shape":"8b8f27554b082558883116b9083e2592","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"edit","edit":{"paths":["tests/conftest.py"],"removed":"old","added":"new"},"call":null,"quotes":"","text":"# edit tests/conftest.py: replace `old` with `new`","key":"f43f74df1af2958324e9fc9185542f15"}],"remedy":"6014262363955c239e9983a58a07f08c","did_not_help":[],"failed_at":1,"fixed_by":[3],"confirmed_at":4,"strength":0.5,"pattern":"","doubt":"","is_obvious":false,"at":"2026-03-01T09:00:04Z"}', '1fa6a9b9d0b71675ad37b349ce29c6eb');
INSERT INTO "occurrences" VALUES (4, 12, 57, 1, '2026-12-31 10:46:18.429070', '{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}', '{"symptom":{"tool":"python","command":"python manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","signature":"d524081e9d52c09e934300ab8470335d","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["/srv/shop/manage.py"],"site":"import yaml","raiser":"File \"/srv/shop/manage.py\", in <module>"},"actions":[{"kind":"command","edit":null,"call":null,"quotes":"","text":"pip install pyyaml","key":"1abb63b036664872335676910bab2220"}],"remedy":"b797d5aff0ece0797fe9d99fa941f2c7","did_not_help":["pip install yaml"],"failed_at":1,"fixed_by":[4],"confirmed_at":5,"strength":1.0,"pattern":"","doubt":"","is_obvious":false,"at":"2026-12-31T10:46:18.429070Z"}', 'd524081e9d52c09e934300ab8470335d');
INSERT INTO "occurrences" VALUES (5, 12, 58, 2, '2026-12-31 10:46:18.429070', '{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}', '{"symptom":{"tool":"pip","command":"pip install yaml","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\nERROR: No matching distribution found for yaml","signature":"13c0c92dd9e2c0a75173d52ba77cb35d","shape":"875621e0a3ebd09b53ff93de7a313e96","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","edit":null,"call":null,"quotes":"","text":"pip install pyyaml","key":"8df60d49f70a3f62a3e225ffd3bde33c"}],"remedy":"08b75bb24af9535be00d91a19b71ddbf","did_not_help":[],"failed_at":2,"fixed_by":[4],"confirmed_at":4,"strength":0.48,"pattern":"2ae398dcf6a2687b50ce7b2aa92eedbb","doubt":"doubt.chooses_for_its_task","is_obvious":false,"at":"2026-12-31T10:46:18.429070Z"}', '13c0c92dd9e2c0a75173d52ba77cb35d');
INSERT INTO "occurrences" VALUES (6, 12, 59, 6, '2026-12-31 10:46:18.429070', '{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}', '{"symptom":{"tool":"git","command":"git push","error":"fatal: The current branch cart has no upstream branch.","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","shape":"6eb500353223d434c518cfa593f48c4c","vague":false,"asides":["To push the current branch and set the remote as upstream, use","git push --set-upstream origin cart"],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","edit":null,"call":null,"quotes":"","text":"git push -u origin cart","key":"d02eecd49265e33fa19b2dfdd4e3bbd7"}],"remedy":"35a743b9a8bfdae151f3911071a03c05","did_not_help":["git fetch origin"],"failed_at":6,"fixed_by":[10],"confirmed_at":10,"strength":0.8,"pattern":"a3e7c6344fad815dc5587739df7ea222","doubt":"","is_obvious":false,"at":"2026-12-31T10:46:18.429070Z"}', 'b0aaf872ae75ac3c8aad0dcb66f8dca1');
INSERT INTO "outcomes" VALUES (1, 14, NULL, 'default', 'shop', 'try-1', '8a44f304ee50e712a2c6803ae3d0229ddec9919ac34b7a674ef4a4ca23394b50', 1, 0.5, 'zebra', '2026-12-31 10:46:17.772829');
INSERT INTO "outcomes" VALUES (2, NULL, 'zebra', 'default', 'shop', 'out_4683b9fd6953563b', 'e90d44d9a76d6d30e27a0d1fa54445749dc338a3a9ba6cfb1b40d12b1aa68b85', 1, NULL, NULL, '2026-12-31 10:46:18.001219');
INSERT INTO "outcomes" VALUES (3, 26, NULL, 'default', 'shop', 'dec_5be9f58aadf16c5a', '', 0, NULL, 'It ran', '2026-12-31 10:46:18.014454');
INSERT INTO "outcomes" VALUES (4, 25, NULL, 'default', 'shop', 'fed', 'a4b8f34c060f6d7701c18769c91b86e68c74d54c588e046a3fbaef9f30106ef1', 1, NULL, NULL, '2026-12-31 10:46:18.552951');
INSERT INTO "outcomes" VALUES (5, 67, NULL, 'default', 'shop', 'out_cd4aa2f9870dbb41', 'f48932b66aa4e88634793bc822b562407bcee8f9bf78fcc06ab50450ead6440c', 1, NULL, NULL, '2026-12-31 10:46:18.639555');
INSERT INTO "procedures" VALUES (6, 'default', 'shop', 'release-with-git', 'skill', 0, '{"goal":"Publish zebra, with `git push`.","type":"skill","steps":[{"action":"pip install pyyaml","description":"Needed if you get: ModuleNotFoundError: No module named ''yaml''","required":false,"conditions":[]},{"action":"python manage.py check","description":"Check before going on","required":false,"conditions":[]},{"action":"git push -u origin {branch}","description":"","required":true,"conditions":[]}],"trigger":"When asked to publish zebra; or to check the settings and publish the cart branch.","outcome":null,"skills_required":[],"examples":["git push -u origin {branch}","pip install pyyaml\npython manage.py check\ngit push -u origin {branch}"],"prerequisites":["pip","python","git"],"precautions":["If `manage.py check` fails with \"ModuleNotFoundError: No module named ''yaml''\": run `pip install pyyaml`.","If `pip install` fails with \"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\": run `pip install pyyaml`.","If `git push` fails with \"fatal: The current branch cart has no upstream branch.\": run `git push -u origin {branch}`."],"instructions":null,"metadata":{},"id":"proc_3052a7ea88fd9aee","name":"release-with-git","project":"shop","status":"active","is_learned":true,"runs":2,"confidence":0.667,"execution_count":2,"success_rate":1.0,"version":1,"updated_at":"2026-12-31T10:46:18.429070Z","is_volunteered":true}', 3);
INSERT INTO "procedures" VALUES (19, 'default', 'shop', 'deploy-service-with-kubectl', 'skill', 0, '{"goal":"Deploy the {service} service, with `kubectl apply`.","type":"skill","steps":[{"action":"kubectl apply -f {service}.yaml","description":"","required":true,"conditions":[]},{"action":"kubectl rollout status deployment/{service}","description":"Check that it worked","required":true,"conditions":[]}],"trigger":"When asked to deploy the {service} service.","outcome":null,"skills_required":[],"examples":["kubectl apply -f zebra.yaml\nkubectl rollout status deployment/zebra"],"prerequisites":["kubectl"],"precautions":[],"instructions":null,"metadata":{},"id":"proc_b71a4f47f3b24912","name":"deploy-service-with-kubectl","project":"shop","status":"active","is_learned":true,"runs":1,"confidence":0.5,"execution_count":1,"success_rate":1.0,"version":1,"updated_at":"2026-12-31T10:46:17.820272Z","is_volunteered":true}', 3);
INSERT INTO "procedures" VALUES (24, 'default', 'shop', 'groom', 'skill', 0, '{"goal":"Brush the zebra","type":"skill","steps":[],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{},"id":"proc_9b725685a4c30aa6","name":"groom","project":"shop","status":"active","is_learned":false,"runs":0,"confidence":0.444,"execution_count":0,"success_rate":0.0,"version":1,"updated_at":"2026-12-31T10:46:17.933375Z","is_volunteered":true}', 3);
INSERT INTO "procedures" VALUES (25, 'default', 'shop', 'feed-the-zebra', 'workflow', 1, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]},{"action":"Fill the trough","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{},"id":"feeding","name":"feed-the-zebra","project":"shop","status":"active","is_learned":false,"runs":0,"confidence":0.643,"execution_count":1,"success_rate":1.0,"version":2,"updated_at":"2026-12-31T10:46:18.538629Z","is_volunteered":true}', 3);
INSERT INTO "records" VALUES (1, 1, 0, '949ea9c629f5719fd5a6b3fb01d4b7bd946e113972043b93e7dcf9fb92f73e56', '5d1464b1b35bb44b0d1582e9af86a9b2', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (2, 2, 0, 'first', 'b867c26e3178b588a27b298ce037eb9b', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (3, 2, 1, 'first', 'd89b60a1f3523beff88b702808f0cec3', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (4, 2, 2, 'first', 'b5a6f96f2887e29ff633b2ae4ed36467', 'tool_result', NULL, 1, NULL, NULL, 'git push');
INSERT INTO "records" VALUES (5, 2, 3, 'first', '7c444ff011a829331db0729bf11cb261', 'tool_result', NULL, 0, NULL, NULL, 'git push -u origin zebra');
INSERT INTO "records" VALUES (8, 3, 0, '3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81', '5640a9b41ef977e2eabf89282bbbb3e5', 'tool_result', NULL, 1, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (9, 3, 1, '3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81', '753d23aa6f80363b85073e37c327fddc', 'tool_result', NULL, 0, NULL, NULL, 'pip install -U pip');
INSERT INTO "records" VALUES (10, 3, 2, '3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81', '5640a9b41ef977e2eabf89282bbbb3e5', 'tool_result', NULL, 1, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (11, 3, 3, 'cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902', '5640a9b41ef977e2eabf89282bbbb3e5', 'tool_result', NULL, 1, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (12, 3, 4, 'cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902', '15f992d351509c9c84d34c493a85292f', 'tool_result', NULL, 0, NULL, NULL, 'pip install zebra');
INSERT INTO "records" VALUES (13, 3, 5, 'cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902', '4933e85a57d2c4be104b8fb95a598cd8', 'tool_result', NULL, 0, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (16, 4, 0, '6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa', 'cdea5324fad5da6341920f67c8315598', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (17, 4, 1, '6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa', '7e6cd0d1d95ce93d7bc76736d4f4917f', 'tool_result', NULL, 0, NULL, NULL, 'kubectl apply -f zebra.yaml');
INSERT INTO "records" VALUES (18, 4, 2, '6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa', '2e78a7dcc2b65f830c12c5300f9b42a6', 'tool_result', NULL, 0, NULL, NULL, 'kubectl rollout status deployment/zebra');
INSERT INTO "records" VALUES (20, 5, 0, '169a27a3946fdd475dd3e68fd8efdd975e17334c1e11071de194b2a4721bde8f', 'a69d56ae4be3b8f3c848fd1464a68020', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (21, 5, 1, '169a27a3946fdd475dd3e68fd8efdd975e17334c1e11071de194b2a4721bde8f', '4196fd4d6881f8db31e5c524d577aa5f', 'tool_result', NULL, 0, NULL, NULL, 'pg_dump shop -f shop.sql');
INSERT INTO "records" VALUES (23, 6, 0, '5cb7ef17065747d5c4f874a04e860b99b67c4f74abd10949518c5beaa95d96a1', '7f38a0744faa5c16c11189edad0d855e', 'system', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (32, 8, 0, '61850db5988ff393eabacd9a3f812e9920eb726df4de62aafb5075c8382e79b4', '4e121dd75d147b64a6ea65db8ec7dac5', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (34, 9, 0, '2160a03cd99eba3180d068d451c4aac6389027bd7e20cdc03c7962df546f2a34', '861a4129f30c2b828bf2b1fadef92ca9', 'tool_result', NULL, 0, NULL, NULL, 'make test-zebra');
INSERT INTO "records" VALUES (35, 10, 0, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', 'be4e42e94bcd1c0a39cbe5a550c6b6d3', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (36, 10, 1, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', 'f6760d3327e372536d5e59f31449b45b', 'tool_result', NULL, 1, NULL, '/home/dev/shop', 'pytest tests');
INSERT INTO "records" VALUES (37, 10, 2, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', 'f6df54b148ba1ebe688c79cf55802f11', 'tool_result', 'Read', 0, NULL, '/home/dev/shop', '{"file_path": "/home/dev/shop/src/checkout.py"}');
INSERT INTO "records" VALUES (38, 10, 3, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', '1286ca62b71c09da779b828a726daf22', 'tool_result', 'Edit', 0, NULL, '/home/dev/shop', '{"file_path": "/home/dev/shop/tests/conftest.py", "old_string": "old", "new_string": "new"}');
INSERT INTO "records" VALUES (39, 10, 4, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', 'e3329386a7d96f298e86fda827afb075', 'tool_result', NULL, 0, NULL, '/home/dev/shop', 'pytest tests');
INSERT INTO "records" VALUES (40, 10, 5, '9aa05e5e411b5f57b246a551e13b113080bd7e637bbef09065f052b59fb414f0', '743f9f21650b478aa93fd480e9198e31', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (44, 11, 0, '1fe148c2216ea6413d9c05b2d669848350ca84306d1b4b22ec7881ce65e6e5e4', '0a97cbfe92052c0ff3e4a90c6751bf9f', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (45, 12, 0, 'example', '11e12eadde96a70d15de4ca9edace2e1', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (46, 12, 1, 'example', 'b77d02025a990af0ca56505667088979', 'tool_result', NULL, 1, NULL, NULL, 'python manage.py check');
INSERT INTO "records" VALUES (47, 12, 2, 'example', '86b3a16e1dee500d432179e367156a20', 'tool_result', NULL, 1, NULL, NULL, 'pip install yaml');
INSERT INTO "records" VALUES (48, 12, 3, 'example', '9b75cec97c7ee9cd22814f6ec5d0810c', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (49, 12, 4, 'example', 'dc026f5da3767065838d0d7e92073ff3', 'tool_result', NULL, 0, NULL, NULL, 'pip install pyyaml');
INSERT INTO "records" VALUES (50, 12, 5, 'example', 'ef75b557d6c18b676f504eb812b8a2fa', 'tool_result', NULL, 0, NULL, NULL, 'python manage.py check');
INSERT INTO "records" VALUES (51, 12, 6, 'example', '32c7aa776b2fa2d4056fb5b4f621fb10', 'tool_result', NULL, 128, NULL, NULL, 'git push');
INSERT INTO "records" VALUES (52, 12, 7, 'example', 'cc64691b35c429de64d26f4ea79fc068', 'tool_result', NULL, 0, NULL, NULL, 'git status -sb');
INSERT INTO "records" VALUES (53, 12, 8, 'example', 'b0be2f9c66c6460b87fdad4639967767', 'tool_result', NULL, 0, NULL, NULL, 'git fetch origin');
INSERT INTO "records" VALUES (54, 12, 9, 'example', '32c7aa776b2fa2d4056fb5b4f621fb10', 'tool_result', NULL, 128, NULL, NULL, 'git push');
INSERT INTO "records" VALUES (55, 12, 10, 'example', 'e29a21aeb8cbb6d7b348eba0c7a58055', 'tool_result', NULL, 0, NULL, NULL, 'git push -u origin cart');
INSERT INTO "records" VALUES (56, 12, 11, 'example', '6d31ac86f87b166633c6c55ecab67f17', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (64, 13, 0, '027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7', '909b14c08a9d98406733c1b32ad42f89', 'tool_result', NULL, 1, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (65, 13, 1, '027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7', '134afcc27e9af098c69074a69a55549c', 'tool_result', NULL, 0, NULL, NULL, 'pip install toml');
INSERT INTO "records" VALUES (66, 13, 2, '027c01de59a32d832a227bd1ed0f2f09926a079dfca01cfe5fe1997ed843cba7', '4933e85a57d2c4be104b8fb95a598cd8', 'tool_result', NULL, 0, NULL, NULL, 'python app.py');
INSERT INTO "records" VALUES (68, 13, 3, '316262a3094a1a42fc991ba2896406fb6f854df355f8ab8ce0974eb9c13ab957', '844c54d02a7d7b437a9f49c92fea930c', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (69, 14, 0, 'queued', 'c885140137d77c4dbcd761f548cb64f4', 'tool_result', NULL, 1, NULL, NULL, './release.sh');
INSERT INTO "records" VALUES (70, 14, 1, 'queued', '96556e6a3ac533552a92e9b00d30520e', 'tool_result', NULL, 0, NULL, NULL, 'chmod +x release.sh');
INSERT INTO "records" VALUES (71, 14, 2, 'queued', '8cfe37e5436a24692aaffd666f58994d', 'tool_result', NULL, 0, NULL, NULL, './release.sh');
INSERT INTO "redactions" VALUES ('', '3');
INSERT INTO "renames" VALUES (1, 'default', 'shop', 'horse.py', 'zebra.py', '2026-03-02 00:00:00.000000', '2026-03-02 00:00:00.000000');
INSERT INTO "run_ends" VALUES ('default', '63efb09c338215e740d131e94816f1a0da797711a9220eec58f68628965d707f', 6);
INSERT INTO "run_ends" VALUES ('default', '023917ed5e766ca3132f62bb80bfb8398cf936048fd288771dfcbe42aa0d50a8', 6);
INSERT INTO "run_ends" VALUES ('default', 'cc36de34ca524839f8b0fa97ff52255301fbcb7af5403c1bee1a8a8d63efb48b', 4);
INSERT INTO "runs" VALUES (1, 'other', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (2, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (3, 'default', 'shop', 'growing', 2, 2, 3, 2);
INSERT INTO "runs" VALUES (4, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (5, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (6, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (7, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (8, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (9, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (10, 'default', 'shop', 'day-1', 1, 1, 3, 1);
INSERT INTO "runs" VALUES (11, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (12, 'default', 'shop', NULL, 1, 1, 3, 1);
INSERT INTO "runs" VALUES (13, 'default', 'shop', 'retracted', 2, 2, 3, 2);
INSERT INTO "runs" VALUES (14, 'default', 'shop', NULL, 1, 0, 3, 0);
INSERT INTO "sayings" VALUES (1, 32, 33, 'd5b48fed25405fb7c992778e4e8a22c4', 1, '{"finder":"rule","quote":"Never ride the zebra.","statement":"Never ride the zebra.","guard":null}');
INSERT INTO "showings" VALUES (1, 'default', 'shop', 'a', 'fix', '2026-12-31 10:46:17.990546', NULL, 15, 9, NULL, 0, 0);
INSERT INTO "sightings" VALUES (1, 2, 'default', 'shop', 'git', '57f63058811646696de5597ff33d1d9d', 'fatal: The current branch zebra has no upstream branch.', 0, '2026-12-31 10:46:17.440703');
INSERT INTO "sightings" VALUES (3, 3, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', 'ModuleNotFoundError: No module named ''zebra''', 0, '2026-12-31 10:46:17.668356');
INSERT INTO "sightings" VALUES (4, 10, 'default', 'shop', 'pytest', '1fa6a9b9d0b71675ad37b349ce29c6eb', 'FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow', 0, '2026-03-01 09:00:01.000000');
INSERT INTO "sightings" VALUES (5, 12, 'default', 'shop', 'python', 'd524081e9d52c09e934300ab8470335d', 'ModuleNotFoundError: No module named ''yaml''', 0, '2026-12-31 10:46:18.429070');
INSERT INTO "sightings" VALUES (6, 12, 'default', 'shop', 'pip', '13c0c92dd9e2c0a75173d52ba77cb35d', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml', 0, '2026-12-31 10:46:18.429070');
INSERT INTO "sightings" VALUES (7, 12, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', 'fatal: The current branch cart has no upstream branch.', 0, '2026-12-31 10:46:18.429070');
INSERT INTO "tasks" VALUES (1, 2, 6, 'default', 'shop', '9a881b9b9f23849475296a8cd768ea19', 1, 1, '2026-12-31 10:46:17.440703', '{"ingest_id":"first","source":"transcript:zebra","is_demonstration":true,"lineage":[]}', '{"goal":"Publish zebra","anchor":"9a881b9b9f23849475296a8cd768ea19","succeeded":true,"started_at":1,"ended_at":3,"positions":[1,3],"at":"2026-12-31T10:46:17.440703Z","steps":[{"text":"git push -u origin {branch}","form":"shell","tool":"git","key":"git push","part":"main","reason":"","failed_at":null}],"pitfalls":[{"key":"git push","error":"fatal: The current branch zebra has no upstream branch.","remedy":["git push -u origin {branch}"],"failed_at":2}],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "tasks" VALUES (2, 4, 19, 'default', 'shop', '7a7f09de08e3dc01c5bbf90657ecc83d', 1, 0, '2026-12-31 10:46:17.820272', '{"ingest_id":"6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa","source":null,"is_demonstration":true,"lineage":[]}', '{"goal":"Deploy the zebra service","anchor":"7a7f09de08e3dc01c5bbf90657ecc83d","succeeded":true,"started_at":0,"ended_at":2,"positions":[0,1,2],"at":"2026-12-31T10:46:17.820272Z","steps":[{"text":"kubectl apply -f zebra.yaml","form":"shell","tool":"kubectl","key":"kubectl apply","part":"main","reason":"","failed_at":null},{"text":"kubectl rollout status deployment/zebra","form":"shell","tool":"kubectl","key":"kubectl rollout status","part":"check","reason":"","failed_at":null}],"pitfalls":[],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "tasks" VALUES (4, 12, 6, 'default', 'shop', '9a881b9b9f23849475296a8cd768ea19', 1, 0, '2026-12-31 10:46:18.429070', '{"ingest_id":"example","source":null,"is_demonstration":true,"lineage":[]}', '{"goal":"Check the settings, then publish the cart branch","anchor":"9a881b9b9f23849475296a8cd768ea19","succeeded":true,"started_at":0,"ended_at":10,"positions":[0,4,5,10],"at":"2026-12-31T10:46:18.429070Z","steps":[{"text":"pip install pyyaml","form":"shell","tool":"pip","key":"pip install","part":"remedy","reason":"ModuleNotFoundError: No module named ''yaml''","failed_at":1},{"text":"python manage.py check","form":"shell","tool":"python","key":"manage.py check","part":"check","reason":"","failed_at":null},{"text":"git push -u origin {branch}","form":"shell","tool":"git","key":"git push","part":"main","reason":"","failed_at":null}],"pitfalls":[{"key":"manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","remedy":["pip install pyyaml"],"failed_at":1},{"key":"pip install","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)","remedy":["pip install pyyaml"],"failed_at":2},{"key":"git push","error":"fatal: The current branch cart has no upstream branch.","remedy":["git push -u origin {branch}"],"failed_at":6}],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "threads" VALUES ('default', 'thr_0faea147ff08268e5cd3', 'shop', 'mattermost', 'ops', 'promoted', '2026-03-02 09:02:00.000000', '{"kind":"resolution","reason":"an error, and a command that asker says worked","title":"error: zebra has no saddle","content":"asker: The build fails:\n```\nerror: zebra has no saddle\n```\n\nhelper: Try `make saddle`\n\nasker: That worked, thanks!","error":"error: zebra has no saddle","command":null,"steps":["make saddle"],"by":"rules","is_outdated":false}');
INSERT INTO "turns" VALUES (3, 'default', 'shop', 'bb1c73347996c16ddedc51133e1262bf', '[]', '2026-12-31 10:46:17.440703', 70, 'unread', NULL, NULL, NULL);
INSERT INTO "turns" VALUES (16, 'default', 'shop', 'd7fda2ac56e0a308a0906060cca093ac', '[]', '2026-12-31 10:46:17.820272', 50, 'unread', NULL, NULL, NULL);
INSERT INTO "turns" VALUES (20, 'default', 'shop', 'fb49891f619f322b550b9b0c962de455', '[]', '2026-12-31 10:46:17.863698', 46, 'unread', NULL, NULL, NULL);
INSERT INTO "turns" VALUES (32, 'default', 'shop', '69bf4442c4a22d95024d2429fd2d9eb1', '[]', '2026-12-31 10:46:18.102324', 47, 'unread', NULL, NULL, NULL);
INSERT INTO "turns" VALUES (35, 'default', 'shop', 'bc813786c90c9ceaff9f389f7f1ed2b1', '["b4a697ec0b587c2b265621d76d7458b8"]', '2026-03-01 09:00:00.000000', 79, 'unread', NULL, NULL, NULL);
INSERT INTO "turns" VALUES (45, 'default', 'shop', '9448b8d9c66711ccd2386f73155b306b', '[]', '2026-12-31 10:46:18.429070', 75, 'unread', NULL, NULL, NULL);
INSERT INTO "vectors" VALUES (1, 1, '', X'18B35CEBF3BA8ADB5D6D104F8EF84205', NULL, 'Another tenant''s zebra');
INSERT INTO "vectors" VALUES (2, 2, '', X'0B076FD85C0BFDAFC7D14B548BEE18AF', NULL, 'A zebra, é and 数据库');
INSERT INTO "vectors" VALUES (3, 3, '', X'D9C72496738E968371021554B4FD5655', NULL, 'Publish zebra');
INSERT INTO "vectors" VALUES (4, 4, '', X'5AC0E992298FB19111E26186606F29D1', NULL, 'git push
fatal: The current branch zebra has no upstream branch.');
INSERT INTO "vectors" VALUES (7, 8, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (8, 10, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (9, 11, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (10, 14, '', X'B31B49E7E224554E942D0BEC9D32E1DD', NULL, 'ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (11, 7, NULL, NULL, NULL, NULL);
INSERT INTO "vectors" VALUES (12, 15, '', X'30921D26B0B6DAF16F2ABAF853F0C8FB', NULL, 'error: the zebra is loose');
INSERT INTO "vectors" VALUES (13, 16, '', X'C126D64C88BBFED1AA00F3CB33E42DD8', NULL, 'Deploy the zebra service');
INSERT INTO "vectors" VALUES (14, 19, '', X'FAFF0746604894067A9BD42319E6711C', NULL, 'deploy the service');
INSERT INTO "vectors" VALUES (15, 20, '', X'418D470637D8BCB65DF256A4A77F21ED', NULL, 'Back up the database');
INSERT INTO "vectors" VALUES (17, 22, NULL, NULL, NULL, NULL);
INSERT INTO "vectors" VALUES (18, 24, '', X'A2FEEF922756D388BD435549DBE94F9E', NULL, 'Brush the zebra');
INSERT INTO "vectors" VALUES (19, 23, '', X'2B697055665342626EA94D1CB790952C', NULL, 'SKILL: groom Brush the zebra');
INSERT INTO "vectors" VALUES (21, 26, '', X'45709CE8D70640C24174064C47A8529A', NULL, 'gate: Pen the zebra
');
INSERT INTO "vectors" VALUES (22, 27, '', X'B3C6A537D3A52A7B8963B95D18CF55D7', NULL, 'Zebra: Zebra
It has stripes.');
INSERT INTO "vectors" VALUES (23, 28, '', X'F38AF8980A7A61EF1259D4C017A621D4', NULL, 'The build fails:
```
error: zebra has no saddle
```');
INSERT INTO "vectors" VALUES (24, 29, '', X'CABF792F0BAEC14E2583EBBB27D161C6', NULL, 'Try `make saddle`');
INSERT INTO "vectors" VALUES (25, 30, '', X'2D94CE1550E9EE114CDF79E1130D126C', NULL, 'That worked, thanks!');
INSERT INTO "vectors" VALUES (26, 31, '', X'126BC150B26BE59A28CB36371BE298E0', NULL, 'Zebra
Saddle');
INSERT INTO "vectors" VALUES (27, 32, '', X'704DFE07C7E1874B2AE4C577027EAE57', NULL, 'Never ride the zebra.');
INSERT INTO "vectors" VALUES (28, 33, '', X'400CF25E6194E153BBE0387CB465AE92', NULL, 'Never ride the zebra.
Never ride the zebra.');
INSERT INTO "vectors" VALUES (29, 35, '', X'0526CB7113CCF1123559007C361B430A', NULL, 'Why does the checkout timeout test fail now and then?');
INSERT INTO "vectors" VALUES (30, 36, '', X'B71D2102939E0D5B2F72BE081301ADE7', NULL, 'pytest tests
FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow');
INSERT INTO "vectors" VALUES (31, 40, '', X'3B56F7A2C7437DC6F3F5E30B75E7E093', NULL, 'The zebra shares one frozen clock with the others, so its timeout fires early.');
INSERT INTO "vectors" VALUES (32, 41, '', X'B995529080F6B18E6CC376B0B6FC5770', NULL, 'FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow');
INSERT INTO "vectors" VALUES (33, 42, '', X'D0F9524710CA7A511FA9892089D9244D', NULL, 'Why does the checkout timeout test fail now and then?
The zebra shares one frozen clock with the others, so its timeout fires early.');
INSERT INTO "vectors" VALUES (34, 43, '', X'9682093D3A215CA5D85CDE6C0B6F7C04', NULL, 'Pen the zebra
');
INSERT INTO "vectors" VALUES (35, 44, '', X'065543254F84304B629A176D5BBB74C0', NULL, 'The last job, so that all have ended');
INSERT INTO "vectors" VALUES (36, 45, '', X'9D7A97D39FB3477BA9C35CA3105FBEA8', NULL, 'Check the settings, then publish the cart branch.');
INSERT INTO "vectors" VALUES (37, 46, '', X'1758F28EA25BC052EB4AD0257419C477', NULL, 'python manage.py check
ModuleNotFoundError: No module named ''yaml''');
INSERT INTO "vectors" VALUES (38, 47, '', X'4D9D3732CF9DD9E40B79449620AAA0B2', NULL, 'pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none) ERROR: No matching distribution found for yaml');
INSERT INTO "vectors" VALUES (39, 51, '', X'51F581CF4B6E206D8DB7D49D710F0DE8', NULL, 'git push
fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (40, 54, '', X'51F581CF4B6E206D8DB7D49D710F0DE8', NULL, 'git push
fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (41, 56, '', X'B1181FFFAAC437ECCD7085DC575B6131', NULL, 'The settings are valid and cart is published.');
INSERT INTO "vectors" VALUES (42, 6, '', X'9B98EC044F33908FAB6D2E639A71472F', NULL, 'publish zebra. check the settings and publish the cart branch');
INSERT INTO "vectors" VALUES (43, 57, '', X'1DF287007B266FE46260FDE10624E3E0', NULL, 'ModuleNotFoundError: No module named ''yaml''');
INSERT INTO "vectors" VALUES (44, 58, '', X'38048CA1B62BD0F0A9FDB21C141EB6EB', NULL, 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml');
INSERT INTO "vectors" VALUES (45, 59, '', X'4FBA1A8BE8012EA6B01A6558311BE090', NULL, 'fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (46, 60, '', X'42C69EA83F6AA1F86781A689F6685E78', NULL, 'Check the settings, then publish the cart branch.
The settings are valid and cart is published.');
INSERT INTO "vectors" VALUES (47, 25, '', X'4AF75BB221701742483D956964ECD3C1', NULL, 'Feed the zebra
1. Fetch hay
2. Fill the trough');
INSERT INTO "vectors" VALUES (48, 61, '', X'4DBA1B39029242E3B816E7F8DC4AFF16', NULL, 'Migrations run last
Apply the schema after the deploy.');
INSERT INTO "vectors" VALUES (49, 62, '', X'6E7DD8C6A1D979C6A4EB4CFC737CB849', NULL, 'Migrations run first
Apply the schema first.');
INSERT INTO "vectors" VALUES (50, 63, '', X'E86890914FE010212352590F2535F818', NULL, 'The rates feed is slow at midnight
Wait five minutes before a retry.');
INSERT INTO "vectors" VALUES (51, 64, '', X'CE89BC2C1D4C16F172D368BFAE58F6ED', NULL, 'python app.py
ModuleNotFoundError: No module named ''toml''');
INSERT INTO "vectors" VALUES (52, 67, '', X'73291ABEC8DB7F8C5DDF0B1383FA7913', NULL, 'ModuleNotFoundError: No module named ''toml''');
INSERT INTO "vectors" VALUES (53, 68, '', X'346994330F4407649833642D2370FED1', NULL, 'It was not that');
INSERT INTO "versions" VALUES (1, 14, '2026-12-31 10:46:17.668356', 'active', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', NULL, NULL, NULL, NULL);
INSERT INTO "versions" VALUES (2, 14, '2026-12-31 10:46:17.731459', 'active', '{"symptom":null,"steps":["make zebra"],"status":null,"status_at":null,"citation":null,"suggested":false}', NULL, NULL, NULL, NULL);
INSERT INTO "versions" VALUES (3, 15, '2026-12-31 10:46:17.809782', 'active', '{"symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"steps":["close gate"],"status":"active","status_at":"2026-12-31T10:46:17.805897Z","citation":null,"suggested":false}', NULL, NULL, NULL, NULL);
INSERT INTO "versions" VALUES (4, 24, '2026-12-31 10:46:17.933375', 'active', NULL, NULL, '{"goal":"Brush the zebra","type":"skill","steps":[],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', 23, NULL);
INSERT INTO "versions" VALUES (5, 25, '2026-12-31 10:46:17.968214', 'active', NULL, NULL, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', NULL, NULL);
INSERT INTO "versions" VALUES (6, 31, '2026-12-31 10:46:18.090860', 'active', NULL, '{"title":"Zebra","content":"Saddle","context":"mattermost #ops, 2026-03-02, thread thr_0faea147ff08268e5cd3","category":null,"guard":null,"proposed_guard":null}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (7, 25, '2026-12-31 10:46:18.538629', 'active', NULL, NULL, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]},{"action":"Fill the trough","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', NULL, NULL);
INSERT INTO "versions" VALUES (8, 61, '2026-12-31 10:46:18.561826', 'active', NULL, '{"title":"Migrations run last","content":"Apply the schema after the deploy.","context":null,"category":null,"guard":null,"proposed_guard":null}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (9, 62, '2026-12-31 10:46:18.571183', 'active', NULL, '{"title":"Migrations run first","content":"Apply the schema first.","context":null,"category":null,"guard":null,"proposed_guard":null}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (10, 61, '2026-12-31 10:46:18.573201', 'retired', NULL, '{"title":"Migrations run last","content":"Apply the schema after the deploy.","context":null,"category":null,"guard":null,"proposed_guard":null}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (11, 63, '2026-12-31 10:46:18.578811', 'proposed', NULL, '{"title":"The rates feed is slow at midnight","content":"Wait five minutes before a retry.","context":null,"category":null,"guard":null,"proposed_guard":null}', NULL, NULL, NULL);
INSERT INTO "words_evidence" (rowid, "text") VALUES (1, 'record 

Another tenant''s zebra');
INSERT INTO "words_evidence" (rowid, "text") VALUES (2, 'record 

A zebra, é and  数据 据库 库 ');
INSERT INTO "words_evidence" (rowid, "text") VALUES (3, 'record 

Publish zebra');
INSERT INTO "words_evidence" (rowid, "text") VALUES (4, 'record git
git push
fatal: The current branch zebra has no upstream branch.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (5, 'record git
git push -u origin zebra
* [new branch] zebra -> zebra');
INSERT INTO "words_evidence" (rowid, "text") VALUES (8, 'record python
python app.py
Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (9, 'record pip
pip install -U pip
Successfully installed');
INSERT INTO "words_evidence" (rowid, "text") VALUES (10, 'record python
python app.py
Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (11, 'record python
python app.py
Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (12, 'record pip
pip install zebra
Successfully installed');
INSERT INTO "words_evidence" (rowid, "text") VALUES (13, 'record python
python app.py
ready');
INSERT INTO "words_evidence" (rowid, "text") VALUES (16, 'record 

Deploy the zebra service');
INSERT INTO "words_evidence" (rowid, "text") VALUES (17, 'record kubectl
kubectl apply -f zebra.yaml
deployment.apps/zebra configured');
INSERT INTO "words_evidence" (rowid, "text") VALUES (18, 'record kubectl
kubectl rollout status deployment/zebra
successfully rolled out');
INSERT INTO "words_evidence" (rowid, "text") VALUES (20, 'record 

Back up the database');
INSERT INTO "words_evidence" (rowid, "text") VALUES (21, 'record pg_dump
pg_dump shop -f shop.sql
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (23, 'record 

SKILL: groom
Brush the zebra');
INSERT INTO "words_evidence" (rowid, "text") VALUES (27, 'doc 
zebra.md
Zebra: Zebra
It has stripes.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (28, 'message 
asker
ops
The build fails:
```
error: zebra has no saddle
```');
INSERT INTO "words_evidence" (rowid, "text") VALUES (29, 'message 
helper
ops
Try `make saddle`');
INSERT INTO "words_evidence" (rowid, "text") VALUES (30, 'message 
asker
ops
That worked, thanks!');
INSERT INTO "words_evidence" (rowid, "text") VALUES (32, 'record 

Never ride the zebra.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (34, 'record make
make test-zebra
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (35, 'record 

Why does the checkout timeout test fail now and then?');
INSERT INTO "words_evidence" (rowid, "text") VALUES (36, 'record pytest
pytest tests
FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow');
INSERT INTO "words_evidence" (rowid, "text") VALUES (37, 'record read
{"file_path": "/home/dev/shop/src/checkout.py"}
1	code');
INSERT INTO "words_evidence" (rowid, "text") VALUES (38, 'record edit
{"file_path": "/home/dev/shop/tests/conftest.py", "old_string": "old", "new_string": "new"}
The file has been updated.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (39, 'record pytest
pytest tests
12 passed in 0.4s');
INSERT INTO "words_evidence" (rowid, "text") VALUES (40, 'record 

The zebra shares one frozen clock with the others, so its timeout fires early.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (44, 'record 

The last job, so that all have ended');
INSERT INTO "words_evidence" (rowid, "text") VALUES (45, 'record 

Check the settings, then publish the cart branch.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (46, 'record python
python manage.py check
Traceback (most recent call last):
  File "/srv/shop/manage.py", line 3, in <module>
    import yaml
ModuleNotFoundError: No module named ''yaml''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (47, 'record pip
pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (48, 'record 

The package has another name than its module.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (49, 'record pip
pip install pyyaml
Successfully installed pyyaml-6.0.2
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (50, 'record python
python manage.py check
Settings are valid.
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (51, 'record git
git push
fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (52, 'record git
git status -sb
## cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (53, 'record git
git fetch origin
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (54, 'record git
git push
fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (55, 'record git
git push -u origin cart
To example.com:shop.git
 * [new branch]      cart -> cart
branch ''cart'' set up to track ''origin/cart''.
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (56, 'record 

The settings are valid and cart is published.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (64, 'record python
python app.py
Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''toml''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (65, 'record pip
pip install toml
Successfully installed');
INSERT INTO "words_evidence" (rowid, "text") VALUES (66, 'record python
python app.py
ready');
INSERT INTO "words_evidence" (rowid, "text") VALUES (68, 'record 

It was not that');
INSERT INTO "words_memory" (rowid, "text") VALUES (6, 'procedure 
release-with-git
Publish zebra, with `git push`.
When: When asked to publish zebra; or to check the settings and publish the cart branch.
1. pip install pyyaml  # optional; Needed if you get: ModuleNotFoundError: No module named ''yaml''
2. python manage.py check  # optional; Check before going on
3. git push -u origin {branch}
Needs: pip
Needs: python
Needs: git
Take care: If `manage.py check` fails with "ModuleNotFoundError: No module named ''yaml''": run `pip install pyyaml`.
Take care: If `pip install` fails with "ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)": run `pip install pyyaml`.
Take care: If `git push` fails with "fatal: The current branch cart has no upstream branch.": run `git push -u origin {branch}`.
Example: git push -u origin {branch}
Example: pip install pyyaml
python manage.py check
git push -u origin {branch}');
INSERT INTO "words_memory" (rowid, "text") VALUES (14, 'fix python
python app.py
ModuleNotFoundError: No module named ''zebra''
make zebra');
INSERT INTO "words_memory" (rowid, "text") VALUES (15, 'fix 

error: the zebra is loose
close gate');
INSERT INTO "words_memory" (rowid, "text") VALUES (19, 'procedure 
deploy-service-with-kubectl
Deploy the {service} service, with `kubectl apply`.
When: When asked to deploy the {service} service.
1. kubectl apply -f {service}.yaml
2. kubectl rollout status deployment/{service}  # Check that it worked
Needs: kubectl
Example: kubectl apply -f zebra.yaml
kubectl rollout status deployment/zebra');
INSERT INTO "words_memory" (rowid, "text") VALUES (24, 'procedure 
groom
Brush the zebra');
INSERT INTO "words_memory" (rowid, "text") VALUES (25, 'procedure 
feed-the-zebra
Feed the zebra
1. Fetch hay
2. Fill the trough');
INSERT INTO "words_memory" (rowid, "text") VALUES (26, 'agent_decision gate
Task: Pen the zebra
It failed: It ran');
INSERT INTO "words_memory" (rowid, "text") VALUES (31, 'learning 
Zebra
mattermost #ops, 2026-03-02, thread thr_0faea147ff08268e5cd3
Saddle');
INSERT INTO "words_memory" (rowid, "text") VALUES (33, 'correction 
Never ride the zebra.
Never ride the zebra.');
INSERT INTO "words_memory" (rowid, "text") VALUES (41, 'fix pytest
pytest tests
FAILED tests/test_checkout.py::test_timeout - TimeoutError: too slow
# edit tests/conftest.py: replace `old` with `new`');
INSERT INTO "words_memory" (rowid, "text") VALUES (42, 'work 
Why does the checkout timeout test fail now and then?

The zebra shares one frozen clock with the others, so its timeout fires early.
tests/conftest.py');
INSERT INTO "words_memory" (rowid, "text") VALUES (43, 'work 
Pen the zebra


zebra.py');
INSERT INTO "words_memory" (rowid, "text") VALUES (57, 'fix python
python manage.py check
ModuleNotFoundError: No module named ''yaml''
pip install pyyaml');
INSERT INTO "words_memory" (rowid, "text") VALUES (58, 'fix pip
pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
pip install pyyaml');
INSERT INTO "words_memory" (rowid, "text") VALUES (59, 'fix git
git push
fatal: The current branch cart has no upstream branch.
git push -u origin cart');
INSERT INTO "words_memory" (rowid, "text") VALUES (60, 'work 
Check the settings, then publish the cart branch.

The settings are valid and cart is published.');
INSERT INTO "words_memory" (rowid, "text") VALUES (61, 'learning 
Migrations run last
Apply the schema after the deploy.');
INSERT INTO "words_memory" (rowid, "text") VALUES (62, 'learning 
Migrations run first
Apply the schema first.');
INSERT INTO "words_memory" (rowid, "text") VALUES (63, 'pattern 
The rates feed is slow at midnight
Wait five minutes before a retry.');
INSERT INTO "words_memory" (rowid, "text") VALUES (67, 'fix python
python app.py
ModuleNotFoundError: No module named ''toml''
pip install toml');
INSERT INTO "work_files" VALUES (42, 'default', 'shop', 'tests/conftest.py', 1, '2026-03-01 09:00:05.000000');
INSERT INTO "work_files" VALUES (42, 'default', 'shop', 'src/checkout.py', 0, '2026-03-01 09:00:05.000000');
INSERT INTO "work_files" VALUES (43, 'default', 'shop', 'zebra.py', 1, '2026-03-02 00:00:00.000000');
INSERT INTO "works" VALUES (42, 'default', 'shop', '2026-03-01 09:00:05.000000', '{"request":"Why does the checkout timeout test fail now and then?","conclusion":"The zebra shares one frozen clock with the others, so its timeout fires early.","state":"done","timestamp":"2026-03-01T09:00:05Z","files":["tests/conftest.py"],"files_read":["src/checkout.py"],"check":"pytest tests","commits":[],"pull_request":null,"follow_ups":"","positions":[0,5,4]}');
INSERT INTO "works" VALUES (43, 'default', 'shop', '2026-03-02 00:00:00.000000', '{"request":"Pen the zebra","conclusion":"","state":"done","timestamp":"2026-03-02T00:00:00Z","files":["zebra.py"],"files_read":[],"check":null,"commits":["eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"],"pull_request":null,"follow_ups":"","positions":[]}');
INSERT INTO "works" VALUES (60, 'default', 'shop', '2026-12-31 10:46:18.429070', '{"request":"Check the settings, then publish the cart branch.","conclusion":"The settings are valid and cart is published.","state":"done","timestamp":"2026-12-31T10:46:18.429070Z","files":[],"files_read":[],"check":"python manage.py check","commits":[],"pull_request":null,"follow_ups":"","positions":[0,11,5]}');
COMMIT;
