PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
CREATE TABLE aliases ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, id TEXT NOT NULL, entity_pk INTEGER NOT NULL, digest TEXT, CONSTRAINT fk_aliases_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_aliases_tenant_id UNIQUE (tenant, id) );
CREATE TABLE deliveries ( ingest_pk INTEGER NOT NULL, record_pk INTEGER NOT NULL, CONSTRAINT pk_deliveries PRIMARY KEY (ingest_pk, record_pk), CONSTRAINT fk_deliveries_ingest_pk FOREIGN KEY(ingest_pk) REFERENCES ingests (pk) ON DELETE CASCADE, CONSTRAINT fk_deliveries_record_pk FOREIGN KEY(record_pk) REFERENCES records (entity_pk) ON DELETE CASCADE );
CREATE TABLE docs ( tenant TEXT NOT NULL, id TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, revision TEXT, "commit" TEXT, CONSTRAINT pk_docs PRIMARY KEY (tenant, id) );
CREATE TABLE entities ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, entity_type TEXT NOT NULL, status TEXT NOT NULL, tool TEXT, source TEXT, timestamp DATETIME NOT NULL, confidence FLOAT, needs_review TEXT, "key" TEXT, part_of TEXT, details TEXT, title TEXT NOT NULL, content TEXT NOT NULL, CONSTRAINT uq_entities_tenant_id UNIQUE (tenant, id) );
CREATE TABLE erased_occurrences ( run_pk INTEGER NOT NULL, failed_at BIGINT NOT NULL, CONSTRAINT pk_erased_occurrences PRIMARY KEY (run_pk, failed_at), CONSTRAINT fk_erased_occurrences_run_pk FOREIGN KEY(run_pk, failed_at) REFERENCES records (run_pk, position) ON DELETE CASCADE );
CREATE TABLE erased_tasks ( run_pk INTEGER NOT NULL, started_at BIGINT NOT NULL, CONSTRAINT pk_erased_tasks PRIMARY KEY (run_pk, started_at), CONSTRAINT fk_erased_tasks_run_pk FOREIGN KEY(run_pk, started_at) REFERENCES records (run_pk, position) ON DELETE CASCADE );
CREATE TABLE fixes ( entity_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, shape TEXT NOT NULL, remedy TEXT NOT NULL, written_remedy TEXT, successes BIGINT NOT NULL, settled_at DATETIME NOT NULL, authored TEXT NOT NULL, standing TEXT, CONSTRAINT pk_fixes PRIMARY KEY (entity_pk), CONSTRAINT fk_fixes_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_fixes_tenant_signature_project_tool_remedy UNIQUE (tenant, signature, project, tool, remedy) );
CREATE TABLE ingests ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, ingest_id TEXT NOT NULL, digest TEXT NOT NULL, run_pk INTEGER NOT NULL, source TEXT, success BOOLEAN, workflow TEXT, received_at DATETIME NOT NULL, CONSTRAINT fk_ingests_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT uq_ingests_tenant_ingest_id_project UNIQUE (tenant, ingest_id, project) );
CREATE TABLE jobs ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, status TEXT NOT NULL, ingest_pk INTEGER NOT NULL, claims INTEGER NOT NULL, failures INTEGER NOT NULL, due_at DATETIME, error TEXT, CONSTRAINT fk_jobs_ingest_pk FOREIGN KEY(ingest_pk) REFERENCES ingests (pk) ON DELETE CASCADE, CONSTRAINT uq_jobs_ingest_pk UNIQUE (ingest_pk) );
CREATE TABLE keys ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, tenant TEXT NOT NULL, digest TEXT NOT NULL, rights TEXT NOT NULL, rate TEXT NOT NULL, projects JSON, created_at DATETIME NOT NULL, revoked_at DATETIME, CONSTRAINT uq_keys_digest UNIQUE (digest) );
CREATE TABLE links ( entity_pk INTEGER NOT NULL, kind TEXT NOT NULL, target_pk INTEGER NOT NULL, CONSTRAINT pk_links PRIMARY KEY (entity_pk, kind, target_pk), CONSTRAINT fk_links_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_links_target_pk FOREIGN KEY(target_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE TABLE misses ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, miss TEXT NOT NULL, CONSTRAINT fk_misses_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE occurrences ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, fix_pk INTEGER NOT NULL, failed_at BIGINT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, occurrence TEXT NOT NULL, CONSTRAINT fk_occurrences_fix_pk FOREIGN KEY(fix_pk) REFERENCES fixes (entity_pk) ON DELETE CASCADE, CONSTRAINT fk_occurrences_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE outcomes ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk INTEGER, prompt TEXT, tenant TEXT NOT NULL, project TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, success BOOLEAN NOT NULL, quality FLOAT, note TEXT, at DATETIME NOT NULL, CONSTRAINT fk_outcomes_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_outcomes_tenant_project_id UNIQUE (tenant, project, id) );
CREATE TABLE procedures ( entity_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL, invocations BIGINT NOT NULL, procedure TEXT, CONSTRAINT pk_procedures PRIMARY KEY (entity_pk), CONSTRAINT fk_procedures_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT uq_procedures_tenant_project_name UNIQUE (tenant, project, name) );
CREATE TABLE records ( entity_pk INTEGER NOT NULL, run_pk INTEGER NOT NULL, position BIGINT NOT NULL, ingest_id TEXT NOT NULL, digest TEXT NOT NULL, role TEXT NOT NULL, tool TEXT, exit_code BIGINT, is_error BOOLEAN, cwd TEXT, command TEXT, CONSTRAINT pk_records PRIMARY KEY (entity_pk), CONSTRAINT fk_records_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE, CONSTRAINT fk_records_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT uq_records_run_pk_position UNIQUE (run_pk, position) );
CREATE TABLE run_ends ( tenant TEXT NOT NULL, digest TEXT NOT NULL, next_position BIGINT NOT NULL, CONSTRAINT pk_run_ends PRIMARY KEY (tenant, digest) );
CREATE TABLE runs ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, project TEXT NOT NULL, run_id TEXT, revision BIGINT NOT NULL, learned_revision BIGINT NOT NULL, CONSTRAINT uq_runs_tenant_project_run_id UNIQUE (tenant, project, run_id) );
CREATE TABLE sightings ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, tool TEXT NOT NULL, signature TEXT NOT NULL, error TEXT NOT NULL, passed_on_retry BOOLEAN NOT NULL, at DATETIME NOT NULL, CONSTRAINT fk_sightings_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE );
CREATE TABLE stale ( kind TEXT NOT NULL, target_pk BIGINT NOT NULL, tenant TEXT NOT NULL, CONSTRAINT pk_stale PRIMARY KEY (kind, target_pk) );
CREATE TABLE tasks ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, run_pk INTEGER NOT NULL, procedure_pk INTEGER NOT NULL, tenant TEXT NOT NULL, project TEXT NOT NULL, anchor TEXT NOT NULL, succeeded BOOLEAN NOT NULL, started_at BIGINT NOT NULL, at DATETIME NOT NULL, origin TEXT NOT NULL, task TEXT NOT NULL, CONSTRAINT fk_tasks_run_pk FOREIGN KEY(run_pk) REFERENCES runs (pk) ON DELETE CASCADE, CONSTRAINT fk_tasks_procedure_pk FOREIGN KEY(procedure_pk) REFERENCES procedures (entity_pk) ON DELETE CASCADE );
CREATE TABLE threads ( tenant TEXT NOT NULL, id TEXT NOT NULL, project TEXT NOT NULL, source TEXT NOT NULL, channel TEXT NOT NULL, state TEXT NOT NULL, last_at DATETIME NOT NULL, draft TEXT, CONSTRAINT pk_threads PRIMARY KEY (tenant, id) );
CREATE TABLE vectors ( sequence INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk BIGINT NOT NULL, model TEXT, digest BLOB, vector BLOB, gist TEXT, CONSTRAINT uq_vectors_entity_pk UNIQUE (entity_pk) );
CREATE TABLE versions ( pk INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, entity_pk INTEGER NOT NULL, at DATETIME NOT NULL, status TEXT NOT NULL, authored TEXT, note TEXT, procedure TEXT, record_pk INTEGER, CONSTRAINT fk_versions_record_pk FOREIGN KEY(record_pk) REFERENCES records (entity_pk) ON DELETE CASCADE, CONSTRAINT fk_versions_entity_pk FOREIGN KEY(entity_pk) REFERENCES entities (pk) ON DELETE CASCADE );
CREATE VIRTUAL TABLE words_evidence USING fts5(text, tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
CREATE VIRTUAL TABLE words_memory USING fts5(text, tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
CREATE INDEX ix_aliases_entity_pk ON aliases (entity_pk);
CREATE INDEX ix_deliveries_record_pk ON deliveries (record_pk);
CREATE INDEX ix_entities_inactive ON entities (tenant, timestamp) WHERE status != 'active';
CREATE INDEX ix_entities_key ON entities (tenant, "key") WHERE key IS NOT NULL;
CREATE INDEX ix_entities_needs_review ON entities (tenant, timestamp) WHERE needs_review IS NOT NULL;
CREATE INDEX ix_entities_newest ON entities (tenant, timestamp);
CREATE INDEX ix_entities_part_of ON entities (tenant, part_of) WHERE part_of IS NOT NULL;
CREATE INDEX ix_entities_tenant_entity_type_timestamp ON entities (tenant, entity_type, timestamp);
CREATE INDEX ix_entities_tenant_project_entity_type_timestamp ON entities (tenant, project, entity_type, timestamp);
CREATE INDEX ix_fixes_settled_at ON fixes (settled_at);
CREATE INDEX ix_fixes_tenant_shape ON fixes (tenant, shape);
CREATE INDEX ix_ingests_run_pk ON ingests (run_pk);
CREATE INDEX ix_jobs_due_at ON jobs (due_at);
CREATE INDEX ix_links_target_pk ON links (target_pk);
CREATE INDEX ix_misses_run_pk ON misses (run_pk);
CREATE INDEX ix_misses_tenant_signature_at ON misses (tenant, signature, at);
CREATE INDEX ix_occurrences_fix_pk_at_run_pk ON occurrences (fix_pk, at, run_pk);
CREATE INDEX ix_occurrences_run_pk ON occurrences (run_pk);
CREATE INDEX ix_outcomes_entity_pk ON outcomes (entity_pk);
CREATE INDEX ix_sightings_run_pk ON sightings (run_pk);
CREATE INDEX ix_sightings_tenant_signature ON sightings (tenant, signature);
CREATE INDEX ix_tasks_procedure_pk_at ON tasks (procedure_pk, at);
CREATE INDEX ix_tasks_run_pk ON tasks (run_pk);
CREATE INDEX ix_tasks_tenant_project_anchor_procedure_pk ON tasks (tenant, project, anchor, procedure_pk);
CREATE INDEX ix_threads_tenant_state_last_at ON threads (tenant, state, last_at);
CREATE INDEX ix_vectors_model_digest ON vectors (model, digest);
CREATE INDEX ix_versions_entity_pk ON versions (entity_pk);
CREATE INDEX ix_versions_record_pk ON versions (record_pk);
INSERT INTO "sqlite_sequence" VALUES ('runs', 10);
INSERT INTO "sqlite_sequence" VALUES ('entities', 53);
INSERT INTO "sqlite_sequence" VALUES ('ingests', 11);
INSERT INTO "sqlite_sequence" VALUES ('jobs', 11);
INSERT INTO "sqlite_sequence" VALUES ('vectors', 54);
INSERT INTO "sqlite_sequence" VALUES ('sightings', 6);
INSERT INTO "sqlite_sequence" VALUES ('occurrences', 5);
INSERT INTO "sqlite_sequence" VALUES ('tasks', 4);
INSERT INTO "sqlite_sequence" VALUES ('misses', 3);
INSERT INTO "sqlite_sequence" VALUES ('versions', 11);
INSERT INTO "sqlite_sequence" VALUES ('outcomes', 4);
INSERT INTO "sqlite_sequence" VALUES ('aliases', 4);
INSERT INTO "sqlite_sequence" VALUES ('keys', 1);
INSERT INTO "alembic_version" VALUES ('0005');
INSERT INTO "aliases" VALUES (1, 'default', 'written', 15, '39ee61b7c97121e58f7fc76ac2abc68aaa498781e9e1dbd5852c3c5ade0d1d5d');
INSERT INTO "aliases" VALUES (2, 'default', 'feeding', 25, 'abb139f0be777376e1c23a52fa42c14c94deced641f933c548f80bd02828a59d');
INSERT INTO "aliases" VALUES (3, 'default', 'thr_0faea147ff08268e5cd3:76f5eb02c84e1221', 31, NULL);
INSERT INTO "aliases" VALUES (4, 'default', 'outdated', 48, 'e5f100c8841c61d83c9b85afc95ebb97c503b5c6f150cc01bc79220a233f53f0');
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
INSERT INTO "deliveries" VALUES (10, 33);
INSERT INTO "deliveries" VALUES (10, 34);
INSERT INTO "deliveries" VALUES (10, 35);
INSERT INTO "deliveries" VALUES (10, 36);
INSERT INTO "deliveries" VALUES (10, 37);
INSERT INTO "deliveries" VALUES (10, 38);
INSERT INTO "deliveries" VALUES (10, 39);
INSERT INTO "deliveries" VALUES (10, 40);
INSERT INTO "deliveries" VALUES (10, 41);
INSERT INTO "deliveries" VALUES (10, 42);
INSERT INTO "deliveries" VALUES (10, 43);
INSERT INTO "deliveries" VALUES (10, 44);
INSERT INTO "deliveries" VALUES (11, 51);
INSERT INTO "deliveries" VALUES (11, 52);
INSERT INTO "deliveries" VALUES (11, 53);
INSERT INTO "docs" VALUES ('default', 'a928f3ae36dfafd5c43970afcca065be', 'shop', 'doc:zoo', 'zebra.md', '3e28c02984886387d8f2b525168312b8', NULL, NULL);
INSERT INTO "entities" VALUES (1, 'rec_c10fdee497abb355', 'other', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:38.299891', NULL, NULL, NULL, NULL, NULL, 'Another tenant''s zebra', 'Another tenant''s zebra');
INSERT INTO "entities" VALUES (2, 'rec_a75be967f0574ff6', 'default', 'shop', 'record', 'active', NULL, 'transcript:zebra', '2026-12-26 12:51:38.362185', NULL, NULL, NULL, NULL, NULL, 'A zebra, é and 数据库', 'A zebra, é and 数据库');
INSERT INTO "entities" VALUES (3, 'rec_6b4d1e0a8560f853', 'default', 'shop', 'record', 'active', NULL, 'transcript:zebra', '2026-12-26 12:51:38.362185', NULL, NULL, NULL, NULL, NULL, 'Publish zebra', 'Publish zebra');
INSERT INTO "entities" VALUES (4, 'rec_9d04008b4a928d5d', 'default', 'shop', 'record', 'active', 'git', 'transcript:zebra', '2026-12-26 12:51:38.362185', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch zebra has no upstream branch.');
INSERT INTO "entities" VALUES (5, 'rec_02d972a2817ba01d', 'default', 'shop', 'record', 'active', 'git', 'transcript:zebra', '2026-12-26 12:51:38.362185', NULL, NULL, NULL, NULL, NULL, 'git push -u origin zebra', '* [new branch] zebra -> zebra');
INSERT INTO "entities" VALUES (7, 'proc_c62729c8cc0e325c', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-26 12:51:39.083525', 0.667, NULL, NULL, NULL, '{"name":"release-with-git","is_learned":true}', 'Publish {branch}, with `git push`.', 'Publish {branch}, with `git push`.
When: When asked to publish {branch}; or to check the settings, then publish the {branch} branch.
1. pip install pyyaml  # optional; Needed if you get: ModuleNotFoundError: No module named ''yaml''
2. python manage.py check  # optional; Check before going on
3. git push -u origin {branch}  # Push to the remote
Needs: pip
Needs: python
Needs: git
Take care: If `git push` fails with "fatal: The current branch {branch} has no upstream branch.": run `git push -u origin {branch}`.
Take care: If `pip install` fails with "ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)": run `pip install pyyaml`.
Example: git push -u origin zebra
Example: pip install pyyaml
python manage.py check
git push -u origin cart');
INSERT INTO "entities" VALUES (8, 'rec_78514962d11670a1', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:38.513145', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (9, 'rec_7cddf8b891d1fdd1', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-26 12:51:38.513145', NULL, NULL, NULL, NULL, NULL, 'pip install -U pip', 'Successfully installed');
INSERT INTO "entities" VALUES (10, 'rec_cc727a6866ee09e8', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:38.513145', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (11, 'rec_406ef19ca8396f7f', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:38.560897', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named ''zebra''
');
INSERT INTO "entities" VALUES (12, 'rec_15ff71b189bbc980', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-26 12:51:38.560897', NULL, NULL, NULL, NULL, NULL, 'pip install zebra', 'Successfully installed');
INSERT INTO "entities" VALUES (13, 'rec_a256578b1a93bf94', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:38.560897', NULL, NULL, NULL, NULL, NULL, 'python app.py', 'ready');
INSERT INTO "entities" VALUES (14, 'fix_fc7f96d7416fc543', 'default', 'shop', 'fix', 'active', 'python', NULL, '2026-12-26 12:51:38.670553', 0.667, NULL, NULL, NULL, NULL, 'ModuleNotFoundError: No module named ''zebra''', 'ModuleNotFoundError: No module named ''zebra''
make zebra');
INSERT INTO "entities" VALUES (15, 'written', 'default', 'shop', 'fix', 'active', NULL, NULL, '2026-12-26 12:51:38.695775', 0.444, NULL, NULL, NULL, NULL, 'error: the zebra is loose', 'error: the zebra is loose
close gate');
INSERT INTO "entities" VALUES (16, 'rec_10f0c5989912b54b', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:38.715639', NULL, NULL, NULL, NULL, NULL, 'Deploy the zebra service', 'Deploy the zebra service');
INSERT INTO "entities" VALUES (17, 'rec_4002ab5797b5ed63', 'default', 'shop', 'record', 'active', 'kubectl', NULL, '2026-12-26 12:51:38.715639', NULL, NULL, NULL, NULL, NULL, 'kubectl apply -f zebra.yaml', 'deployment.apps/zebra configured');
INSERT INTO "entities" VALUES (18, 'rec_dc9183c164a4b33e', 'default', 'shop', 'record', 'active', 'kubectl', NULL, '2026-12-26 12:51:38.715639', NULL, NULL, NULL, NULL, NULL, 'kubectl rollout status deployment/zebra', 'successfully rolled out');
INSERT INTO "entities" VALUES (19, 'proc_9a4d77529b8255dd', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-26 12:51:38.715639', 0.5, NULL, NULL, NULL, '{"name":"deploy-service-with-kubectl","is_learned":true}', 'Deploy the {service} service, with `kubectl apply`.', 'Deploy the {service} service, with `kubectl apply`.
When: When asked to deploy the {service} service.
1. kubectl apply -f {service}.yaml  # Apply the manifest
2. kubectl rollout status deployment/{service}  # Check that it worked
Needs: kubectl
Example: kubectl apply -f zebra.yaml
kubectl rollout status deployment/zebra');
INSERT INTO "entities" VALUES (20, 'rec_08be068e19c46e53', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:38.775491', NULL, NULL, NULL, NULL, NULL, 'Back up the database', 'Back up the database');
INSERT INTO "entities" VALUES (21, 'rec_31f7ddae82b539c4', 'default', 'shop', 'record', 'active', 'pg_dump', NULL, '2026-12-26 12:51:38.775491', NULL, NULL, NULL, NULL, NULL, 'pg_dump shop -f shop.sql', '');
INSERT INTO "entities" VALUES (23, 'rec_6133bf281b6a18aa', 'default', 'shop', 'record', 'active', NULL, 'skill:zebra', '2026-12-26 12:51:38.849776', NULL, NULL, NULL, NULL, NULL, 'SKILL: groom Brush the zebra', 'SKILL: groom
Brush the zebra');
INSERT INTO "entities" VALUES (24, 'proc_201f5254f475cce5', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-26 12:51:38.857121', 0.444, NULL, NULL, NULL, '{"name":"groom","is_learned":false}', 'Brush the zebra', 'Brush the zebra');
INSERT INTO "entities" VALUES (25, 'feeding', 'default', 'shop', 'procedure', 'active', NULL, NULL, '2026-12-26 12:51:39.165123', 0.643, NULL, NULL, NULL, '{"name":"feed-the-zebra","is_learned":false}', 'Feed the zebra', 'Feed the zebra
1. Fetch hay
2. Fill the trough');
INSERT INTO "entities" VALUES (26, 'dec_6ed618ab1a842ed1', 'default', 'shop', 'agent_decision', 'active', 'gate', NULL, '2026-12-26 12:51:38.933286', 0.0, NULL, '6ffd46f46cb0381120f25fb2d7bc225e', NULL, '{"task":"Pen the zebra","success":false,"outcome":"It ran"}', 'gate: Pen the zebra', 'Task: Pen the zebra
It failed: It ran');
INSERT INTO "entities" VALUES (27, 'doc_1d9c47ef86e03ab2', 'default', 'shop', 'doc', 'active', NULL, 'doc:zoo', '2026-12-26 12:51:39.011124', NULL, NULL, NULL, 'a928f3ae36dfafd5c43970afcca065be', '{"path":"zebra.md","heading":"Zebra"}', 'Zebra', 'It has stripes.');
INSERT INTO "entities" VALUES (28, 'msg_a38217ee0bb88e3e', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:00:00.000000', NULL, NULL, '9a4c68be6917a7479f376160d03fb73e', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1","channel":"ops","username":"asker","thread_id":"t1"}', 'The build fails: ``` error: zebra has no saddle ```', 'The build fails:
```
error: zebra has no saddle
```');
INSERT INTO "entities" VALUES (29, 'msg_12b4eba8c2d700bd', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:01:00.000000', NULL, NULL, '1a983e0cadd1d05d7901cac296512700', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1-1","channel":"ops","username":"helper","thread_id":"t1"}', 'Try `make saddle`', 'Try `make saddle`');
INSERT INTO "entities" VALUES (30, 'msg_0e1e377a5e0f905e', 'default', 'shop', 'message', 'active', NULL, 'mattermost', '2026-03-02 09:02:00.000000', NULL, NULL, 'e9b9ded9d420db6ef21cd315dd4d5e3f', 'thr_0faea147ff08268e5cd3', '{"message_id":"t1-2","channel":"ops","username":"asker","thread_id":"t1"}', 'That worked, thanks!', 'That worked, thanks!');
INSERT INTO "entities" VALUES (31, 'note_cc9531f8a86d0c9f', 'default', 'shop', 'learning', 'active', NULL, NULL, '2026-12-26 12:51:39.040242', 0.444, NULL, '5a6dbd538baf7648c7db1f270d92e2bf', NULL, '{"context":"mattermost #ops, 2026-03-02, thread thr_0faea147ff08268e5cd3"}', 'Zebra', 'Saddle');
INSERT INTO "entities" VALUES (32, 'rec_cc2c4d90b81a6370', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.050978', NULL, NULL, NULL, NULL, NULL, 'The last job, so that all have ended', 'The last job, so that all have ended');
INSERT INTO "entities" VALUES (33, 'rec_de5c0011a1294b84', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'Check the settings, then publish the cart branch.', 'Check the settings, then publish the cart branch.');
INSERT INTO "entities" VALUES (34, 'rec_8480b88cdd6f5f6a', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'python manage.py check', 'Traceback (most recent call last):
  File "/srv/shop/manage.py", line 3, in <module>
    import yaml
ModuleNotFoundError: No module named ''yaml''
');
INSERT INTO "entities" VALUES (35, 'rec_ff39a991d3ebed84', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'pip install yaml', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
');
INSERT INTO "entities" VALUES (36, 'rec_d30ce8c4a03f5206', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'The package has another name than its module.', 'The package has another name than its module.');
INSERT INTO "entities" VALUES (37, 'rec_e63741a20fc0ed7f', 'default', 'shop', 'record', 'active', 'pip', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'pip install pyyaml', 'Successfully installed pyyaml-6.0.2
');
INSERT INTO "entities" VALUES (38, 'rec_c1b9e43dd6965655', 'default', 'shop', 'record', 'active', 'python', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'python manage.py check', 'Settings are valid.
');
INSERT INTO "entities" VALUES (39, 'rec_cf19562e279a631b', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "entities" VALUES (40, 'rec_a345ac2ddbde5a28', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'git status -sb', '## cart
');
INSERT INTO "entities" VALUES (41, 'rec_8c41fd18505f5f58', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'git fetch origin', '');
INSERT INTO "entities" VALUES (42, 'rec_4c572c55915e5040', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'git push', 'fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "entities" VALUES (43, 'rec_ce211f88240aa6f0', 'default', 'shop', 'record', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'git push -u origin cart', 'To example.com:shop.git
 * [new branch]      cart -> cart
branch ''cart'' set up to track ''origin/cart''.
');
INSERT INTO "entities" VALUES (44, 'rec_bfcc01ee3e2658aa', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.083525', NULL, NULL, NULL, NULL, NULL, 'The settings are valid and cart is published.', 'The settings are valid and cart is published.');
INSERT INTO "entities" VALUES (45, 'fix_58ca66cab5e49031', 'default', 'shop', 'fix', 'active', 'python', NULL, '2026-12-26 12:51:39.083525', 0.5, NULL, NULL, NULL, NULL, 'ModuleNotFoundError: No module named ''yaml''', 'ModuleNotFoundError: No module named ''yaml''
pip install pyyaml');
INSERT INTO "entities" VALUES (46, 'fix_e338cbea7e8d60d8', 'default', 'shop', 'fix', 'active', 'pip', NULL, '2026-12-26 12:51:39.083525', 0.444, NULL, NULL, NULL, NULL, 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
pip install pyyaml');
INSERT INTO "entities" VALUES (47, 'fix_6e1bab3a5110bce9', 'default', 'shop', 'fix', 'active', 'git', NULL, '2026-12-26 12:51:39.083525', 0.444, NULL, NULL, NULL, NULL, 'fatal: The current branch cart has no upstream branch.', 'fatal: The current branch cart has no upstream branch.
git push -u origin cart');
INSERT INTO "entities" VALUES (48, 'outdated', 'default', 'shop', 'learning', 'retired', NULL, NULL, '2026-12-26 12:51:39.193847', 0.0, NULL, '7b4f231551aaf61ae70ed270b9c94c18', NULL, '{}', 'Migrations run last', 'Apply the schema after the deploy.');
INSERT INTO "entities" VALUES (49, 'note_66070e4c807bdc90', 'default', 'shop', 'learning', 'active', NULL, NULL, '2026-12-26 12:51:39.189762', 0.444, NULL, 'c258374e871211f508917c97f33b1ee1', NULL, '{}', 'Migrations run first', 'Apply the schema first.');
INSERT INTO "entities" VALUES (50, 'note_765ffb6689acc0f3', 'default', 'shop', 'pattern', 'proposed', NULL, NULL, '2026-12-26 12:51:39.202577', 0.0, NULL, '4bcf65d1f00b4ea9bc4a7af3b997e66a', NULL, '{}', 'The rates feed is slow at midnight', 'Wait five minutes before a retry.');
INSERT INTO "entities" VALUES (51, 'rec_926ec13986fb070b', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.222323', NULL, NULL, NULL, NULL, NULL, './release.sh', 'bash: ./release.sh: Permission denied');
INSERT INTO "entities" VALUES (52, 'rec_26a9896358f8fba7', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.222323', NULL, NULL, NULL, NULL, NULL, 'chmod +x release.sh', '');
INSERT INTO "entities" VALUES (53, 'rec_f457a8efbde5db0a', 'default', 'shop', 'record', 'active', NULL, NULL, '2026-12-26 12:51:39.222323', NULL, NULL, NULL, NULL, NULL, './release.sh', 'ok');
INSERT INTO "erased_occurrences" VALUES (2, 2);
INSERT INTO "erased_tasks" VALUES (5, 0);
INSERT INTO "fixes" VALUES (14, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', '91043c7da50454403a8b66cceac9cd06', 'b4478cfd7664fd8038ae1af67f48570d', 'b3b1af60eb37ae3a51f22cd102df5ab1', 2, '2026-12-26 12:51:38.673452', '{"symptom":null,"steps":["make zebra"],"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''zebra''","signature":"9678cfad2946838ce2c153d69c72f69f","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"ModuleNotFoundError: No module named ''zebra''","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","text":"make zebra","key":"a265df2d9de676b8a95d1adcda6eb17c"}],"did_not_help":["pip install -U pip"],"cautions":[],"confidence":0.667,"successes":2,"failures":0,"last_confirmed":"2026-12-26T12:51:38.670553Z","origin":{"ingest_id":"cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902","source":null}}');
INSERT INTO "fixes" VALUES (15, 'default', 'shop', '', '6506e9f7c3bc82fb952fa89ef62e1dbd', '6506e9f7c3bc82fb952fa89ef62e1dbd', '169f73da280b635b73f445edfc8c90dc', '169f73da280b635b73f445edfc8c90dc', 0, '2026-12-26 12:51:38.703000', '{"symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"steps":["close gate"],"status":"active","status_at":"2026-12-26T12:51:38.695775Z","citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"command","text":"close gate","key":"8d9138142863152b60268d52ac81aef8"}],"did_not_help":[],"cautions":[],"confidence":0.444,"successes":0,"failures":0,"last_confirmed":null,"origin":null}');
INSERT INTO "fixes" VALUES (45, 'default', 'shop', 'python', 'd524081e9d52c09e934300ab8470335d', '91043c7da50454403a8b66cceac9cd06', 'b797d5aff0ece0797fe9d99fa941f2c7', NULL, 1, '2026-12-26 12:51:39.121213', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"python","command":"python manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","signature":"d524081e9d52c09e934300ab8470335d","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["/srv/shop/manage.py"],"site":"import yaml","raiser":"File \"/srv/shop/manage.py\", in <module>"},"actions":[{"kind":"command","text":"pip install pyyaml","key":"1abb63b036664872335676910bab2220"}],"did_not_help":["pip install yaml"],"cautions":[],"confidence":0.5,"successes":1,"failures":0,"last_confirmed":"2026-12-26T12:51:39.083525Z","origin":{"ingest_id":"example","source":null}}');
INSERT INTO "fixes" VALUES (46, 'default', 'shop', 'pip', '13c0c92dd9e2c0a75173d52ba77cb35d', '875621e0a3ebd09b53ff93de7a313e96', '08b75bb24af9535be00d91a19b71ddbf', NULL, 1, '2026-12-26 12:51:39.124053', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"pip","command":"pip install yaml","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\nERROR: No matching distribution found for yaml","signature":"13c0c92dd9e2c0a75173d52ba77cb35d","shape":"875621e0a3ebd09b53ff93de7a313e96","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","text":"pip install pyyaml","key":"8df60d49f70a3f62a3e225ffd3bde33c"}],"did_not_help":[],"cautions":[],"confidence":0.444,"successes":1,"failures":0,"last_confirmed":"2026-12-26T12:51:39.083525Z","origin":{"ingest_id":"example","source":null}}');
INSERT INTO "fixes" VALUES (47, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', '6eb500353223d434c518cfa593f48c4c', '35a743b9a8bfdae151f3911071a03c05', NULL, 1, '2026-12-26 12:51:39.128730', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', '{"status":"active","symptom":{"tool":"git","command":"git push","error":"fatal: The current branch cart has no upstream branch.","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","shape":"6eb500353223d434c518cfa593f48c4c","vague":false,"asides":["To push the current branch and set the remote as upstream, use","git push --set-upstream origin cart"],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","text":"git push -u origin cart","key":"d02eecd49265e33fa19b2dfdd4e3bbd7"}],"did_not_help":["git fetch origin"],"cautions":[],"confidence":0.444,"successes":1,"failures":0,"last_confirmed":"2026-12-26T12:51:39.083525Z","origin":{"ingest_id":"example","source":null}}');
INSERT INTO "ingests" VALUES (1, 'other', 'shop', '949ea9c629f5719fd5a6b3fb01d4b7bd946e113972043b93e7dcf9fb92f73e56', '00271cffe054271f3c69a0492bfa11613d6bf88fe8e78494c9fcc852b4ac51d8', 1, NULL, NULL, NULL, '2026-12-26 12:51:38.299891');
INSERT INTO "ingests" VALUES (2, 'default', 'shop', 'first', 'e416d1adbcebd43d07f93c39dc52577a4f7de3c913be0caf5d10e8d286019ed0', 2, 'transcript:zebra', NULL, NULL, '2026-12-26 12:51:38.362185');
INSERT INTO "ingests" VALUES (3, 'default', 'shop', '3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81', 'f107279a617fa264f6adfddee1cdbe333c65f3cd3861503860eab15b5f467267', 3, NULL, NULL, NULL, '2026-12-26 12:51:38.513145');
INSERT INTO "ingests" VALUES (4, 'default', 'shop', 'cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902', '003257ffd1eb1378a4e7657aee87ba06d2a10ae356ea736c92f0422b1b01905c', 3, NULL, NULL, NULL, '2026-12-26 12:51:38.560897');
INSERT INTO "ingests" VALUES (5, 'default', 'shop', '6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa', 'c55d3c75122d62acfd72e521e90d66a56c20108437ff05ae2c726d1e350eace3', 4, NULL, NULL, NULL, '2026-12-26 12:51:38.715639');
INSERT INTO "ingests" VALUES (6, 'default', 'shop', '169a27a3946fdd475dd3e68fd8efdd975e17334c1e11071de194b2a4721bde8f', 'dfe08e6781d9435906558c9a0b4c9dcc1ca41cd8b801e5316fa0488e4d85df3d', 5, NULL, NULL, NULL, '2026-12-26 12:51:38.775491');
INSERT INTO "ingests" VALUES (7, 'default', 'shop', '5cb7ef17065747d5c4f874a04e860b99b67c4f74abd10949518c5beaa95d96a1', '00e7fd97732e24ae034456d778ed3aac44bdead720c71bf0f4ae01de9d0bb3ca', 6, 'skill:zebra', NULL, NULL, '2026-12-26 12:51:38.849776');
INSERT INTO "ingests" VALUES (8, 'default', 'shop', '603668a4553eaf522166f8103060ccedd344737bcf56f08c17e85b4df306a47c', '3c11e2d805f221cc279e2e32ebfc39841beb4d94920d1ffc465e719397e847dd', 7, NULL, NULL, NULL, '2026-12-26 12:51:38.931239');
INSERT INTO "ingests" VALUES (9, 'default', 'shop', '1fe148c2216ea6413d9c05b2d669848350ca84306d1b4b22ec7881ce65e6e5e4', '43e5d91cc5b24c8089a6fb35a97f9d8d594369237fab0c3516790641d73f8203', 8, NULL, NULL, NULL, '2026-12-26 12:51:39.050978');
INSERT INTO "ingests" VALUES (10, 'default', 'shop', 'example', '4f8ff2c20a0d4a95ee22690e1a85ecdb8b5e7b6c1eca6d4e75acf2ced76812c2', 9, NULL, NULL, NULL, '2026-12-26 12:51:39.083525');
INSERT INTO "ingests" VALUES (11, 'default', 'shop', 'queued', '90c4e4c22e9386c83ef8937da41df29368f3420528111ea7b0adf04a9fd31249', 10, NULL, NULL, NULL, '2026-12-26 12:51:39.222323');
INSERT INTO "jobs" VALUES (1, 'job_a930ab48159adf4a', 'done', 1, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (2, 'job_2f2d63f022a20511', 'done', 2, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (3, 'job_a8910267299b405a', 'done', 3, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (4, 'job_fe20b5901abc69db', 'done', 4, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (5, 'job_b33ddac97dd20cf2', 'done', 5, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (6, 'job_ef7a8bbaea732820', 'done', 6, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (7, 'job_b515c1fe1e3c7f2c', 'done', 7, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (8, 'job_d1bd8d61f091f489', 'done', 8, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (9, 'job_18efd331c0284883', 'done', 9, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (10, 'job_eb45f843577247b6', 'done', 10, 1, 0, NULL, NULL);
INSERT INTO "jobs" VALUES (11, 'job_0dc88cd1ef13a2f5', 'pending', 11, 0, 0, '2026-12-26 12:51:39.222323', NULL);
INSERT INTO "keys" VALUES (1, 'ci', 'default', '288af1e40760ef10900efafeaa3d8ccaa77d7af78b64ee89de6889c4a90a612e', 'full', '6000/minute', '["shop"]', '2026-12-26 12:51:39.239387', NULL);
INSERT INTO "links" VALUES (25, 'related', 15);
INSERT INTO "links" VALUES (31, 'evidence', 28);
INSERT INTO "links" VALUES (31, 'evidence', 29);
INSERT INTO "links" VALUES (31, 'evidence', 30);
INSERT INTO "links" VALUES (49, 'supersedes', 48);
INSERT INTO "misses" VALUES (2, 3, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', '2026-12-26 12:51:38.513145', '{"ingest_id":"3f7ceb0fd207dae3e877ecc83d5d3e47778fe6c9325dfc51e3e66d1c84c76d81","source":null}', '{"tool":"python","signature":"9678cfad2946838ce2c153d69c72f69f","actions":[{"kind":"command","text":"pip install -U pip","key":"7272ef20d29fce17f45d478c9eb3df59"}],"position":2,"at":"2026-12-26T12:51:38.513145Z"}');
INSERT INTO "misses" VALUES (3, 9, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', '2026-12-26 12:51:39.083525', '{"ingest_id":"example","source":null}', '{"tool":"git","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","actions":[{"kind":"command","text":"git fetch origin","key":"839d6caee06745ca0265b1a23cde13a7"}],"position":9,"at":"2026-12-26T12:51:39.083525Z"}');
INSERT INTO "occurrences" VALUES (2, 3, 14, 0, '2026-12-26 12:51:38.560897', '{"ingest_id":"cca15616cfe46fe3dac2a110bb1cb72455c3d7ac394a39a99f3ee67e0954a902","source":null}', '{"symptom":{"tool":"python","command":"python app.py","error":"ModuleNotFoundError: No module named ''zebra''","signature":"9678cfad2946838ce2c153d69c72f69f","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["app.py"],"site":"ModuleNotFoundError: No module named ''zebra''","raiser":"File \"app.py\", in <module>"},"actions":[{"kind":"command","text":"pip install zebra","key":"93015db3ef966075c1e545043a5f87c1"}],"remedy":"b4478cfd7664fd8038ae1af67f48570d","did_not_help":["pip install -U pip"],"failed_at":0,"fixed_by":[4],"confirmed_at":5,"strength":1.0,"at":"2026-12-26T12:51:38.560897Z"}');
INSERT INTO "occurrences" VALUES (3, 9, 45, 1, '2026-12-26 12:51:39.083525', '{"ingest_id":"example","source":null}', '{"symptom":{"tool":"python","command":"python manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","signature":"d524081e9d52c09e934300ab8470335d","shape":"91043c7da50454403a8b66cceac9cd06","vague":false,"asides":[],"context":["/srv/shop/manage.py"],"site":"import yaml","raiser":"File \"/srv/shop/manage.py\", in <module>"},"actions":[{"kind":"command","text":"pip install pyyaml","key":"1abb63b036664872335676910bab2220"}],"remedy":"b797d5aff0ece0797fe9d99fa941f2c7","did_not_help":["pip install yaml"],"failed_at":1,"fixed_by":[4],"confirmed_at":5,"strength":1.0,"at":"2026-12-26T12:51:39.083525Z"}');
INSERT INTO "occurrences" VALUES (4, 9, 46, 2, '2026-12-26 12:51:39.083525', '{"ingest_id":"example","source":null}', '{"symptom":{"tool":"pip","command":"pip install yaml","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\nERROR: No matching distribution found for yaml","signature":"13c0c92dd9e2c0a75173d52ba77cb35d","shape":"875621e0a3ebd09b53ff93de7a313e96","vague":false,"asides":[],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","text":"pip install pyyaml","key":"8df60d49f70a3f62a3e225ffd3bde33c"}],"remedy":"08b75bb24af9535be00d91a19b71ddbf","did_not_help":[],"failed_at":2,"fixed_by":[4],"confirmed_at":4,"strength":0.8,"at":"2026-12-26T12:51:39.083525Z"}');
INSERT INTO "occurrences" VALUES (5, 9, 47, 6, '2026-12-26 12:51:39.083525', '{"ingest_id":"example","source":null}', '{"symptom":{"tool":"git","command":"git push","error":"fatal: The current branch cart has no upstream branch.","signature":"b0aaf872ae75ac3c8aad0dcb66f8dca1","shape":"6eb500353223d434c518cfa593f48c4c","vague":false,"asides":["To push the current branch and set the remote as upstream, use","git push --set-upstream origin cart"],"context":[],"site":"","raiser":""},"actions":[{"kind":"correction","text":"git push -u origin cart","key":"d02eecd49265e33fa19b2dfdd4e3bbd7"}],"remedy":"35a743b9a8bfdae151f3911071a03c05","did_not_help":["git fetch origin"],"failed_at":6,"fixed_by":[10],"confirmed_at":10,"strength":0.8,"at":"2026-12-26T12:51:39.083525Z"}');
INSERT INTO "outcomes" VALUES (1, 14, NULL, 'default', 'shop', 'try-1', 'a12b3f247baf811c6cc1b0601098ac4739d1acfea99333a3cb3dd75d302b84d6', 1, 0.5, 'zebra', '2026-12-26 12:51:38.670553');
INSERT INTO "outcomes" VALUES (2, NULL, 'zebra', 'default', 'shop', 'out_0b25d8d03636ed90', 'e90d44d9a76d6d30e27a0d1fa54445749dc338a3a9ba6cfb1b40d12b1aa68b85', 1, NULL, NULL, '2026-12-26 12:51:38.928058');
INSERT INTO "outcomes" VALUES (3, 26, NULL, 'default', 'shop', 'dec_6ed618ab1a842ed1', '', 0, NULL, 'It ran', '2026-12-26 12:51:38.943750');
INSERT INTO "outcomes" VALUES (4, 25, NULL, 'default', 'shop', 'fed', 'a4b8f34c060f6d7701c18769c91b86e68c74d54c588e046a3fbaef9f30106ef1', 1, NULL, NULL, '2026-12-26 12:51:39.172728');
INSERT INTO "procedures" VALUES (7, 'default', 'shop', 'release-with-git', 'skill', 0, '{"goal":"Publish {branch}, with `git push`.","type":"skill","steps":[{"action":"pip install pyyaml","description":"Needed if you get: ModuleNotFoundError: No module named ''yaml''","required":false,"conditions":[]},{"action":"python manage.py check","description":"Check before going on","required":false,"conditions":[]},{"action":"git push -u origin {branch}","description":"Push to the remote","required":true,"conditions":[]}],"trigger":"When asked to publish {branch}; or to check the settings, then publish the {branch} branch.","outcome":null,"skills_required":[],"examples":["git push -u origin zebra","pip install pyyaml\npython manage.py check\ngit push -u origin cart"],"prerequisites":["pip","python","git"],"precautions":["If `git push` fails with \"fatal: The current branch {branch} has no upstream branch.\": run `git push -u origin {branch}`.","If `pip install` fails with \"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)\": run `pip install pyyaml`."],"instructions":null,"metadata":{},"id":"proc_c62729c8cc0e325c","name":"release-with-git","project":"shop","status":"active","is_learned":true,"runs":2,"confidence":0.667,"execution_count":2,"success_rate":1.0,"version":1,"updated_at":"2026-12-26T12:51:39.083525Z"}');
INSERT INTO "procedures" VALUES (19, 'default', 'shop', 'deploy-service-with-kubectl', 'skill', 0, '{"goal":"Deploy the {service} service, with `kubectl apply`.","type":"skill","steps":[{"action":"kubectl apply -f {service}.yaml","description":"Apply the manifest","required":true,"conditions":[]},{"action":"kubectl rollout status deployment/{service}","description":"Check that it worked","required":true,"conditions":[]}],"trigger":"When asked to deploy the {service} service.","outcome":null,"skills_required":[],"examples":["kubectl apply -f zebra.yaml\nkubectl rollout status deployment/zebra"],"prerequisites":["kubectl"],"precautions":[],"instructions":null,"metadata":{},"id":"proc_9a4d77529b8255dd","name":"deploy-service-with-kubectl","project":"shop","status":"active","is_learned":true,"runs":1,"confidence":0.5,"execution_count":1,"success_rate":1.0,"version":1,"updated_at":"2026-12-26T12:51:38.715639Z"}');
INSERT INTO "procedures" VALUES (24, 'default', 'shop', 'groom', 'skill', 0, '{"goal":"Brush the zebra","type":"skill","steps":[],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{},"id":"proc_201f5254f475cce5","name":"groom","project":"shop","status":"active","is_learned":false,"runs":0,"confidence":0.444,"execution_count":0,"success_rate":0.0,"version":1,"updated_at":"2026-12-26T12:51:38.857121Z"}');
INSERT INTO "procedures" VALUES (25, 'default', 'shop', 'feed-the-zebra', 'workflow', 1, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]},{"action":"Fill the trough","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{},"id":"feeding","name":"feed-the-zebra","project":"shop","status":"active","is_learned":false,"runs":0,"confidence":0.643,"execution_count":1,"success_rate":1.0,"version":2,"updated_at":"2026-12-26T12:51:39.165123Z"}');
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
INSERT INTO "records" VALUES (32, 8, 0, '1fe148c2216ea6413d9c05b2d669848350ca84306d1b4b22ec7881ce65e6e5e4', '0a97cbfe92052c0ff3e4a90c6751bf9f', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (33, 9, 0, 'example', '11e12eadde96a70d15de4ca9edace2e1', 'user', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (34, 9, 1, 'example', 'b77d02025a990af0ca56505667088979', 'tool_result', NULL, 1, NULL, NULL, 'python manage.py check');
INSERT INTO "records" VALUES (35, 9, 2, 'example', '86b3a16e1dee500d432179e367156a20', 'tool_result', NULL, 1, NULL, NULL, 'pip install yaml');
INSERT INTO "records" VALUES (36, 9, 3, 'example', '9b75cec97c7ee9cd22814f6ec5d0810c', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (37, 9, 4, 'example', 'dc026f5da3767065838d0d7e92073ff3', 'tool_result', NULL, 0, NULL, NULL, 'pip install pyyaml');
INSERT INTO "records" VALUES (38, 9, 5, 'example', 'ef75b557d6c18b676f504eb812b8a2fa', 'tool_result', NULL, 0, NULL, NULL, 'python manage.py check');
INSERT INTO "records" VALUES (39, 9, 6, 'example', '32c7aa776b2fa2d4056fb5b4f621fb10', 'tool_result', NULL, 128, NULL, NULL, 'git push');
INSERT INTO "records" VALUES (40, 9, 7, 'example', 'cc64691b35c429de64d26f4ea79fc068', 'tool_result', NULL, 0, NULL, NULL, 'git status -sb');
INSERT INTO "records" VALUES (41, 9, 8, 'example', 'b0be2f9c66c6460b87fdad4639967767', 'tool_result', NULL, 0, NULL, NULL, 'git fetch origin');
INSERT INTO "records" VALUES (42, 9, 9, 'example', '32c7aa776b2fa2d4056fb5b4f621fb10', 'tool_result', NULL, 128, NULL, NULL, 'git push');
INSERT INTO "records" VALUES (43, 9, 10, 'example', 'e29a21aeb8cbb6d7b348eba0c7a58055', 'tool_result', NULL, 0, NULL, NULL, 'git push -u origin cart');
INSERT INTO "records" VALUES (44, 9, 11, 'example', '6d31ac86f87b166633c6c55ecab67f17', 'assistant', NULL, NULL, NULL, NULL, NULL);
INSERT INTO "records" VALUES (51, 10, 0, 'queued', 'c885140137d77c4dbcd761f548cb64f4', 'tool_result', NULL, 1, NULL, NULL, './release.sh');
INSERT INTO "records" VALUES (52, 10, 1, 'queued', '96556e6a3ac533552a92e9b00d30520e', 'tool_result', NULL, 0, NULL, NULL, 'chmod +x release.sh');
INSERT INTO "records" VALUES (53, 10, 2, 'queued', '8cfe37e5436a24692aaffd666f58994d', 'tool_result', NULL, 0, NULL, NULL, './release.sh');
INSERT INTO "run_ends" VALUES ('default', '63efb09c338215e740d131e94816f1a0da797711a9220eec58f68628965d707f', 6);
INSERT INTO "runs" VALUES (1, 'other', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (2, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (3, 'default', 'shop', 'growing', 2, 2);
INSERT INTO "runs" VALUES (4, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (5, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (6, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (7, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (8, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (9, 'default', 'shop', NULL, 1, 1);
INSERT INTO "runs" VALUES (10, 'default', 'shop', NULL, 1, 0);
INSERT INTO "sightings" VALUES (1, 2, 'default', 'shop', 'git', '57f63058811646696de5597ff33d1d9d', 'fatal: The current branch zebra has no upstream branch.', 0, '2026-12-26 12:51:38.362185');
INSERT INTO "sightings" VALUES (3, 3, 'default', 'shop', 'python', '9678cfad2946838ce2c153d69c72f69f', 'ModuleNotFoundError: No module named ''zebra''', 0, '2026-12-26 12:51:38.560897');
INSERT INTO "sightings" VALUES (4, 9, 'default', 'shop', 'python', 'd524081e9d52c09e934300ab8470335d', 'ModuleNotFoundError: No module named ''yaml''', 0, '2026-12-26 12:51:39.083525');
INSERT INTO "sightings" VALUES (5, 9, 'default', 'shop', 'pip', '13c0c92dd9e2c0a75173d52ba77cb35d', 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml', 0, '2026-12-26 12:51:39.083525');
INSERT INTO "sightings" VALUES (6, 9, 'default', 'shop', 'git', 'b0aaf872ae75ac3c8aad0dcb66f8dca1', 'fatal: The current branch cart has no upstream branch.', 0, '2026-12-26 12:51:39.083525');
INSERT INTO "tasks" VALUES (1, 2, 7, 'default', 'shop', '9a881b9b9f23849475296a8cd768ea19', 1, 1, '2026-12-26 12:51:38.362185', '{"ingest_id":"first","source":"transcript:zebra"}', '{"goal":"Publish zebra","anchor":"9a881b9b9f23849475296a8cd768ea19","succeeded":true,"started_at":1,"ended_at":3,"positions":[1,3],"at":"2026-12-26T12:51:38.362185Z","steps":[{"text":"git push -u origin zebra","form":"shell","tool":"git","key":"git push","part":"main","reason":""}],"pitfalls":[{"key":"git push","error":"fatal: The current branch zebra has no upstream branch.","remedy":["git push -u origin zebra"]}],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "tasks" VALUES (2, 4, 19, 'default', 'shop', '7a7f09de08e3dc01c5bbf90657ecc83d', 1, 0, '2026-12-26 12:51:38.715639', '{"ingest_id":"6465609cc60dad020ee4d6664db9a98cf8463408cece6f12fad24317a05af5fa","source":null}', '{"goal":"Deploy the zebra service","anchor":"7a7f09de08e3dc01c5bbf90657ecc83d","succeeded":true,"started_at":0,"ended_at":2,"positions":[0,1,2],"at":"2026-12-26T12:51:38.715639Z","steps":[{"text":"kubectl apply -f zebra.yaml","form":"shell","tool":"kubectl","key":"kubectl apply","part":"main","reason":""},{"text":"kubectl rollout status deployment/zebra","form":"shell","tool":"kubectl","key":"kubectl rollout status","part":"check","reason":""}],"pitfalls":[],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "tasks" VALUES (4, 9, 7, 'default', 'shop', '9a881b9b9f23849475296a8cd768ea19', 1, 0, '2026-12-26 12:51:39.083525', '{"ingest_id":"example","source":null}', '{"goal":"Check the settings, then publish the cart branch","anchor":"9a881b9b9f23849475296a8cd768ea19","succeeded":true,"started_at":0,"ended_at":10,"positions":[0,4,5,10],"at":"2026-12-26T12:51:39.083525Z","steps":[{"text":"pip install pyyaml","form":"shell","tool":"pip","key":"pip install","part":"remedy","reason":"ModuleNotFoundError: No module named ''yaml''"},{"text":"python manage.py check","form":"shell","tool":"python","key":"manage.py check","part":"check","reason":""},{"text":"git push -u origin cart","form":"shell","tool":"git","key":"git push","part":"main","reason":""}],"pitfalls":[{"key":"pip install","error":"ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)","remedy":["pip install pyyaml"]},{"key":"manage.py check","error":"ModuleNotFoundError: No module named ''yaml''","remedy":["pip install pyyaml"]},{"key":"git push","error":"fatal: The current branch cart has no upstream branch.","remedy":["git push -u origin cart"]}],"repository":"","edited":[],"tested_code":null}');
INSERT INTO "threads" VALUES ('default', 'thr_0faea147ff08268e5cd3', 'shop', 'mattermost', 'ops', 'promoted', '2026-03-02 09:02:00.000000', '{"kind":"resolution","reason":"an error, and a command that asker says worked","title":"error: zebra has no saddle","content":"asker: The build fails:\n```\nerror: zebra has no saddle\n```\n\nhelper: Try `make saddle`\n\nasker: That worked, thanks!","error":"error: zebra has no saddle","command":null,"steps":["make saddle"]}');
INSERT INTO "vectors" VALUES (1, 1, '', X'18B35CEBF3BA8ADB5D6D104F8EF84205', NULL, 'Another tenant''s zebra');
INSERT INTO "vectors" VALUES (2, 2, '', X'0B076FD85C0BFDAFC7D14B548BEE18AF', NULL, 'A zebra, é and 数据库');
INSERT INTO "vectors" VALUES (3, 3, '', X'D9C72496738E968371021554B4FD5655', NULL, 'Publish zebra');
INSERT INTO "vectors" VALUES (4, 4, '', X'5AC0E992298FB19111E26186606F29D1', NULL, 'git push
fatal: The current branch zebra has no upstream branch.');
INSERT INTO "vectors" VALUES (5, 5, '', X'992A37369F1351623520B13E504A5803', NULL, 'git push -u origin zebra
* [new branch] zebra -> zebra');
INSERT INTO "vectors" VALUES (8, 8, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (9, 9, '', X'4C8689E03FAA6CE691E7F287978F1745', NULL, 'pip install -U pip
Successfully installed');
INSERT INTO "vectors" VALUES (10, 10, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (11, 11, '', X'CD04B1F219A4286694092D5C565C4883', NULL, 'python app.py
ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (12, 12, '', X'CCFF570E8502BD0A3F8C4D782AB3B7BC', NULL, 'pip install zebra
Successfully installed');
INSERT INTO "vectors" VALUES (13, 13, '', X'4C198818F6A0F8483FF221926D0ABC72', NULL, 'python app.py
ready');
INSERT INTO "vectors" VALUES (14, 14, '', X'B31B49E7E224554E942D0BEC9D32E1DD', NULL, 'ModuleNotFoundError: No module named ''zebra''');
INSERT INTO "vectors" VALUES (15, 6, NULL, NULL, NULL, NULL);
INSERT INTO "vectors" VALUES (16, 15, '', X'30921D26B0B6DAF16F2ABAF853F0C8FB', NULL, 'error: the zebra is loose');
INSERT INTO "vectors" VALUES (17, 16, '', X'C126D64C88BBFED1AA00F3CB33E42DD8', NULL, 'Deploy the zebra service');
INSERT INTO "vectors" VALUES (18, 17, '', X'03F626A660D02EACA31647DDAEC148C7', NULL, 'kubectl apply -f zebra.yaml
deployment.apps/zebra configured');
INSERT INTO "vectors" VALUES (19, 18, '', X'1254EF95FC31A58BBA5FFD62D22E22A1', NULL, 'kubectl rollout status deployment/zebra
successfully rolled out');
INSERT INTO "vectors" VALUES (20, 19, '', X'FAFF0746604894067A9BD42319E6711C', NULL, 'deploy the service');
INSERT INTO "vectors" VALUES (21, 20, '', X'418D470637D8BCB65DF256A4A77F21ED', NULL, 'Back up the database');
INSERT INTO "vectors" VALUES (22, 21, '', X'21B5A1AC6E55F0F857D8D3E656352784', NULL, 'pg_dump shop -f shop.sql');
INSERT INTO "vectors" VALUES (24, 22, NULL, NULL, NULL, NULL);
INSERT INTO "vectors" VALUES (25, 24, '', X'A2FEEF922756D388BD435549DBE94F9E', NULL, 'Brush the zebra');
INSERT INTO "vectors" VALUES (26, 23, '', X'2B697055665342626EA94D1CB790952C', NULL, 'SKILL: groom Brush the zebra');
INSERT INTO "vectors" VALUES (28, 26, '', X'45709CE8D70640C24174064C47A8529A', NULL, 'gate: Pen the zebra
');
INSERT INTO "vectors" VALUES (29, 27, '', X'B3C6A537D3A52A7B8963B95D18CF55D7', NULL, 'Zebra: Zebra
It has stripes.');
INSERT INTO "vectors" VALUES (30, 28, '', X'F38AF8980A7A61EF1259D4C017A621D4', NULL, 'The build fails:
```
error: zebra has no saddle
```');
INSERT INTO "vectors" VALUES (31, 29, '', X'CABF792F0BAEC14E2583EBBB27D161C6', NULL, 'Try `make saddle`');
INSERT INTO "vectors" VALUES (32, 30, '', X'2D94CE1550E9EE114CDF79E1130D126C', NULL, 'That worked, thanks!');
INSERT INTO "vectors" VALUES (33, 31, '', X'126BC150B26BE59A28CB36371BE298E0', NULL, 'Zebra
Saddle');
INSERT INTO "vectors" VALUES (34, 32, '', X'065543254F84304B629A176D5BBB74C0', NULL, 'The last job, so that all have ended');
INSERT INTO "vectors" VALUES (35, 33, '', X'9D7A97D39FB3477BA9C35CA3105FBEA8', NULL, 'Check the settings, then publish the cart branch.');
INSERT INTO "vectors" VALUES (36, 34, '', X'1758F28EA25BC052EB4AD0257419C477', NULL, 'python manage.py check
ModuleNotFoundError: No module named ''yaml''');
INSERT INTO "vectors" VALUES (37, 35, '', X'4D9D3732CF9DD9E40B79449620AAA0B2', NULL, 'pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none) ERROR: No matching distribution found for yaml');
INSERT INTO "vectors" VALUES (38, 36, '', X'49DA13F5C6166FED9960B170AB8EAE81', NULL, 'The package has another name than its module.');
INSERT INTO "vectors" VALUES (39, 37, '', X'B460306251728A0F436E9980C550B213', NULL, 'pip install pyyaml
Successfully installed pyyaml-6.0.2');
INSERT INTO "vectors" VALUES (40, 38, '', X'38040AE554C0E489B8408A374BD632FE', NULL, 'python manage.py check
Settings are valid.');
INSERT INTO "vectors" VALUES (41, 39, '', X'51F581CF4B6E206D8DB7D49D710F0DE8', NULL, 'git push
fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (42, 40, '', X'2F2272DDCEA649F1B6FDB6B2529ED544', NULL, 'git status -sb
## cart');
INSERT INTO "vectors" VALUES (43, 41, '', X'F2C842EC22ABACF200C06DBEE162E8A4', NULL, 'git fetch origin');
INSERT INTO "vectors" VALUES (44, 42, '', X'51F581CF4B6E206D8DB7D49D710F0DE8', NULL, 'git push
fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (45, 43, '', X'BBFF61E89EBA3D9643386E21C2CF08B8', NULL, 'git push -u origin cart
To example.com:shop.git * [new branch] cart -> cart branch …');
INSERT INTO "vectors" VALUES (46, 44, '', X'B1181FFFAAC437ECCD7085DC575B6131', NULL, 'The settings are valid and cart is published.');
INSERT INTO "vectors" VALUES (47, 45, '', X'1DF287007B266FE46260FDE10624E3E0', NULL, 'ModuleNotFoundError: No module named ''yaml''');
INSERT INTO "vectors" VALUES (48, 46, '', X'38048CA1B62BD0F0A9FDB21C141EB6EB', NULL, 'ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml');
INSERT INTO "vectors" VALUES (49, 47, '', X'4FBA1A8BE8012EA6B01A6558311BE090', NULL, 'fatal: The current branch cart has no upstream branch.');
INSERT INTO "vectors" VALUES (50, 7, '', X'8119B468C64F96976BDBE31C7E13A867', NULL, 'publish. check the settings, then publish the branch');
INSERT INTO "vectors" VALUES (51, 25, '', X'4AF75BB221701742483D956964ECD3C1', NULL, 'Feed the zebra
1. Fetch hay
2. Fill the trough');
INSERT INTO "vectors" VALUES (52, 48, '', X'4DBA1B39029242E3B816E7F8DC4AFF16', NULL, 'Migrations run last
Apply the schema after the deploy.');
INSERT INTO "vectors" VALUES (53, 49, '', X'6E7DD8C6A1D979C6A4EB4CFC737CB849', NULL, 'Migrations run first
Apply the schema first.');
INSERT INTO "vectors" VALUES (54, 50, '', X'E86890914FE010212352590F2535F818', NULL, 'The rates feed is slow at midnight
Wait five minutes before a retry.');
INSERT INTO "versions" VALUES (1, 14, '2026-12-26 12:51:38.560897', 'active', '{"symptom":null,"steps":null,"status":null,"status_at":null,"citation":null,"suggested":false}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (2, 14, '2026-12-26 12:51:38.636433', 'active', '{"symptom":null,"steps":["make zebra"],"status":null,"status_at":null,"citation":null,"suggested":false}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (3, 15, '2026-12-26 12:51:38.702184', 'active', '{"symptom":{"tool":"","command":"","error":"error: the zebra is loose","signature":"6506e9f7c3bc82fb952fa89ef62e1dbd","shape":"6506e9f7c3bc82fb952fa89ef62e1dbd","vague":false,"asides":[],"context":[],"site":"","raiser":""},"steps":["close gate"],"status":"active","status_at":"2026-12-26T12:51:38.695775Z","citation":null,"suggested":false}', NULL, NULL, NULL);
INSERT INTO "versions" VALUES (4, 24, '2026-12-26 12:51:38.857121', 'active', NULL, NULL, '{"goal":"Brush the zebra","type":"skill","steps":[],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', 23);
INSERT INTO "versions" VALUES (5, 25, '2026-12-26 12:51:38.907464', 'active', NULL, NULL, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', NULL);
INSERT INTO "versions" VALUES (6, 31, '2026-12-26 12:51:39.040242', 'active', NULL, '{"title":"Zebra","content":"Saddle","context":"mattermost #ops, 2026-03-02, thread thr_0faea147ff08268e5cd3","category":null}', NULL, NULL);
INSERT INTO "versions" VALUES (7, 25, '2026-12-26 12:51:39.165123', 'active', NULL, NULL, '{"goal":"Feed the zebra","type":"workflow","steps":[{"action":"Fetch hay","description":"","required":true,"conditions":[]},{"action":"Fill the trough","description":"","required":true,"conditions":[]}],"trigger":null,"outcome":null,"skills_required":[],"examples":[],"prerequisites":[],"precautions":[],"instructions":null,"metadata":{}}', NULL);
INSERT INTO "versions" VALUES (8, 48, '2026-12-26 12:51:39.179624', 'active', NULL, '{"title":"Migrations run last","content":"Apply the schema after the deploy.","context":null,"category":null}', NULL, NULL);
INSERT INTO "versions" VALUES (9, 49, '2026-12-26 12:51:39.189762', 'active', NULL, '{"title":"Migrations run first","content":"Apply the schema first.","context":null,"category":null}', NULL, NULL);
INSERT INTO "versions" VALUES (10, 48, '2026-12-26 12:51:39.193847', 'retired', NULL, '{"title":"Migrations run last","content":"Apply the schema after the deploy.","context":null,"category":null}', NULL, NULL);
INSERT INTO "versions" VALUES (11, 50, '2026-12-26 12:51:39.202577', 'proposed', NULL, '{"title":"The rates feed is slow at midnight","content":"Wait five minutes before a retry.","context":null,"category":null}', NULL, NULL);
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

The last job, so that all have ended');
INSERT INTO "words_evidence" (rowid, "text") VALUES (33, 'record 

Check the settings, then publish the cart branch.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (34, 'record python
python manage.py check
Traceback (most recent call last):
  File "/srv/shop/manage.py", line 3, in <module>
    import yaml
ModuleNotFoundError: No module named ''yaml''
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (35, 'record pip
pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (36, 'record 

The package has another name than its module.');
INSERT INTO "words_evidence" (rowid, "text") VALUES (37, 'record pip
pip install pyyaml
Successfully installed pyyaml-6.0.2
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (38, 'record python
python manage.py check
Settings are valid.
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (39, 'record git
git push
fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (40, 'record git
git status -sb
## cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (41, 'record git
git fetch origin
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (42, 'record git
git push
fatal: The current branch cart has no upstream branch.
To push the current branch and set the remote as upstream, use

    git push --set-upstream origin cart
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (43, 'record git
git push -u origin cart
To example.com:shop.git
 * [new branch]      cart -> cart
branch ''cart'' set up to track ''origin/cart''.
');
INSERT INTO "words_evidence" (rowid, "text") VALUES (44, 'record 

The settings are valid and cart is published.');
INSERT INTO "words_memory" (rowid, "text") VALUES (7, 'procedure 
release-with-git
Publish {branch}, with `git push`.
When: When asked to publish {branch}; or to check the settings, then publish the {branch} branch.
1. pip install pyyaml  # optional; Needed if you get: ModuleNotFoundError: No module named ''yaml''
2. python manage.py check  # optional; Check before going on
3. git push -u origin {branch}  # Push to the remote
Needs: pip
Needs: python
Needs: git
Take care: If `git push` fails with "fatal: The current branch {branch} has no upstream branch.": run `git push -u origin {branch}`.
Take care: If `pip install` fails with "ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)": run `pip install pyyaml`.
Example: git push -u origin zebra
Example: pip install pyyaml
python manage.py check
git push -u origin cart');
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
1. kubectl apply -f {service}.yaml  # Apply the manifest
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
INSERT INTO "words_memory" (rowid, "text") VALUES (45, 'fix python
python manage.py check
ModuleNotFoundError: No module named ''yaml''
pip install pyyaml');
INSERT INTO "words_memory" (rowid, "text") VALUES (46, 'fix pip
pip install yaml
ERROR: Could not find a version that satisfies the requirement yaml (from versions: none)
ERROR: No matching distribution found for yaml
pip install pyyaml');
INSERT INTO "words_memory" (rowid, "text") VALUES (47, 'fix git
git push
fatal: The current branch cart has no upstream branch.
git push -u origin cart');
INSERT INTO "words_memory" (rowid, "text") VALUES (48, 'learning 
Migrations run last
Apply the schema after the deploy.');
INSERT INTO "words_memory" (rowid, "text") VALUES (49, 'learning 
Migrations run first
Apply the schema first.');
INSERT INTO "words_memory" (rowid, "text") VALUES (50, 'pattern 
The rates feed is slow at midnight
Wait five minutes before a retry.');
COMMIT;
