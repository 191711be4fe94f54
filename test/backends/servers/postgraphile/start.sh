#!/bin/sh
# Runs PostGraphile on 127.0.0.1:$PORT until it is stopped, over Debian's PostgreSQL on a socket in $STATE.
set -eu

program=${TMPDIR:-/tmp}/x-cli-postgraphile
[ -x "$program/node_modules/.bin/postgraphile" ] ||
  npm install --prefix "$program" --ignore-scripts --no-audit --no-fund postgraphile@4.14.1
[ -O "$program" ] || { echo "$program belongs to another user" >&2; exit 1; }

schema=$PWD/schema.sql
. ../postgres.sh
"$bin/psql" --quiet --set ON_ERROR_STOP=1 < "$schema"

"$program/node_modules/.bin/postgraphile" --host 127.0.0.1 --port "$PORT" --dynamic-json --disable-query-log &
trap 'kill $!' TERM INT
wait
