#!/bin/sh
# Runs Apache Superset on 127.0.0.1 until it is stopped, with the user "demo" and the password in $STATE/password.
# The first run installs it from conda-forge, with micromamba.
set -eu

PORT=${PORT:-8088}
cache=${TMPDIR:-/tmp}/x-cli-examples-$(id -u)
STATE=${STATE:-$cache/superset-state}
program=$cache/superset-4.1.2

mkdir -p "$cache" "$STATE"
[ -O "$cache" ] || { echo "$cache belongs to another user" >&2; exit 1; }
if [ ! -f "$program/.installed" ]; then
  rm -rf "$program"
  # With later versions of these libraries, Superset 4.1.2 fails on import.
  micromamba create --yes --quiet --prefix "$program" --override-channels --channel conda-forge \
    superset=4.1.2 python=3.11 flask-limiter=3.8.0 marshmallow=3.26.2 setuptools=80.10.2
  touch "$program/.installed"
fi

chmod 700 "$STATE"
cd "$STATE"
for secret in secret-key password; do
  [ -s $secret ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > $secret
done
SUPERSET_SECRET_KEY=$(cat secret-key)
export SUPERSET_SECRET_KEY SUPERSET_HOME="$STATE" FLASK_APP=superset SCARF_ANALYTICS=false PATH="$program/bin:$PATH"

if [ ! -f .initialised ]; then
  superset db upgrade
  superset fab create-admin --username demo --password "$(cat password)" \
    --firstname Demo --lastname User --email demo@example.com
  superset init
  touch .initialised
fi

echo "Starting Superset at http://127.0.0.1:$PORT. In another terminal: export SUPERSET_PASSWORD=\$(cat $STATE/password)"
exec superset run --host 127.0.0.1 --port "$PORT" --with-threads
