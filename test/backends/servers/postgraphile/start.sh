#!/bin/sh
# Runs PostGraphile on 127.0.0.1:$PORT until it is stopped, over Debian's PostgreSQL on a socket in $STATE.
set -eu

program=${TMPDIR:-/tmp}/x-cli-postgraphile
[ -x "$program/node_modules/.bin/postgraphile" ] ||
  npm install --prefix "$program" --ignore-scripts --no-audit --no-fund postgraphile@4.14.1
[ -O "$program" ] || { echo "$program belongs to another user" >&2; exit 1; }
bin=$(ls -d /usr/lib/postgresql/*/bin | tail -1)

# PostgreSQL refuses to run as root.
become=
if [ "$(id -u)" = 0 ]; then
  become="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
  chown nobody "$STATE"
fi
schema=$PWD/schema.sql
cd "$STATE"
$become "$bin/initdb" --no-sync --auth trust --username postgres --encoding UTF8 --locale C data
$become "$bin/pg_ctl" start --pgdata data --log log --options "-c listen_addresses= -c fsync=off -k $STATE"
trap '$become "$bin/pg_ctl" stop --pgdata data --mode immediate' EXIT
export PGHOST="$STATE" PGUSER=postgres PGDATABASE=postgres
"$bin/psql" --quiet --set ON_ERROR_STOP=1 < "$schema"

"$program/node_modules/.bin/postgraphile" --host 127.0.0.1 --port "$PORT" --dynamic-json --disable-query-log &
trap 'kill $!' TERM INT
wait
