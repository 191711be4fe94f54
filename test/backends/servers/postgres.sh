# Starts Debian's PostgreSQL on a socket in $STATE, and stops it when the script that reads this file ends.
bin=$(ls -d /usr/lib/postgresql/*/bin | tail -1)

# PostgreSQL refuses to run as root.
become=
if [ "$(id -u)" = 0 ]; then
  become="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
  chown nobody "$STATE"
fi
cd "$STATE"
$become "$bin/initdb" --no-sync --auth trust --username postgres --encoding UTF8 --locale C data
$become "$bin/pg_ctl" start --pgdata data --log log --options "-c listen_addresses= -c fsync=off -k $STATE"
trap '$become "$bin/pg_ctl" stop --pgdata data --mode immediate' EXIT
export PGHOST="$STATE" PGUSER=postgres PGDATABASE=postgres
