# Untested: this file has never been run.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16)
#   docker compose run --rm server keys create admin
#   docker compose up

x-hardwon: &hardwon
  build: .
  restart: unless-stopped
  stop_grace_period: 1m
  environment:
    MEM_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?set it to a password}@database/postgres
  volumes: [models:/data]
  depends_on:
    database: {condition: service_healthy}

services:
  server:
    <<: *hardwon
    ports: ["127.0.0.1:8080:8080"]
  worker:
    <<: *hardwon
    command: [worker]
  database:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a password}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30

volumes:
  models:
  database:
