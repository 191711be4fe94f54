#!/bin/sh
# Runs Prefect on 127.0.0.1:$PORT until it is stopped, with its data in $STATE.
set -eu

program=${TMPDIR:-/tmp}/x-cli-prefect
# Prefect 3.6 fails with SQLAlchemy 2.1.
[ -x "$program/bin/prefect" ] || micromamba create --yes --quiet --prefix "$program" --override-channels \
  --channel conda-forge prefect=3.6.23 python=3.11 'sqlalchemy<2.1' greenlet
[ -O "$program" ] || { echo "$program belongs to another user" >&2; exit 1; }

# On SQLite, Prefect answers 503 whenever one of its services holds the file.
. ../postgres.sh
export PREFECT_SERVER_DATABASE_CONNECTION_URL="postgresql+asyncpg://postgres@/postgres?host=$STATE"
export PATH="$program/bin:$PATH" PREFECT_HOME="$STATE/home" PREFECT_SERVER_MEMO_STORE_PATH="$STATE/memo.toml" \
  PREFECT_API_URL="http://127.0.0.1:$PORT/api" PREFECT_UI_ENABLED=false \
  DO_NOT_TRACK=1 PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false PREFECT_SERVER_ANALYTICS_ENABLED=false
# Small pages need few rows, and these services would change the rows while a test reads them.
export PREFECT_SERVER_API_DEFAULT_LIMIT=20 PREFECT_SERVER_SERVICES_EVENT_PERSISTER_FLUSH_INTERVAL=0.5
for service in SCHEDULER LATE_RUNS FOREMAN CANCELLATION_CLEANUP PAUSE_EXPIRATIONS REPOSSESSOR TRIGGERS; do
  export "PREFECT_SERVER_SERVICES_${service}_ENABLED=false"
done
# The command overrides PREFECT_SERVER_ANALYTICS_ENABLED, so the flag is needed too.
prefect server start --host 127.0.0.1 --port "$PORT" --analytics-off &
trap 'kill $!; wait' TERM INT
wait
