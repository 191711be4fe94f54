#!/bin/sh
# Runs Gitea on 127.0.0.1 until it is stopped, and leaves an API token in $STATE/token.
# The first run installs it from conda-forge, with micromamba.
set -eu

# Gitea refuses to run as root, so it runs as nobody, who must be able to reach its files.
user=$(id -un)
become=
if [ "$(id -u)" = 0 ]; then
  user=nobody
  become="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
  TMPDIR=/tmp
  umask 022
fi

PORT=${PORT:-3000}
cache=${TMPDIR:-/tmp}/x-cli-examples-$(id -u)
STATE=${STATE:-$cache/gitea-state}
program=$cache/gitea-1.25.5

mkdir -p "$cache" "$STATE"
[ -O "$cache" ] || { echo "$cache belongs to another user" >&2; exit 1; }
if [ ! -f "$program/.installed" ]; then
  rm -rf "$program"
  micromamba create --yes --quiet --prefix "$program" --override-channels --channel conda-forge gitea=1.25.5
  touch "$program/.installed"
fi

set -- $become env HOME="$STATE" USER="$user" PATH="$program/bin:$PATH" gitea --config "$STATE/app.ini"

cat > "$STATE/app.ini" <<INI
RUN_MODE = prod
WORK_PATH = $STATE
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://127.0.0.1:$PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = $STATE/gitea.db
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = warn
INI
chown "$user" "$STATE" "$STATE/app.ini"
chmod 700 "$STATE"
cd "$STATE"

if [ ! -s token ]; then
  "$@" migrate
  "$@" admin user create --admin --username demo --email demo@example.com --random-password --must-change-password=false
  "$@" admin user generate-access-token --username demo --token-name demo --scopes all --raw > token
fi

echo "Starting Gitea at http://127.0.0.1:$PORT. In another terminal: export GITEA_TOKEN=\$(cat $STATE/token)"
exec "$@" web
