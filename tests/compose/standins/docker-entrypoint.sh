#!/bin/bash
# Does what the official postgres image documents, as far as docker-compose.yml relies on it: on an
# empty PGDATA it demands POSTGRES_PASSWORD, makes POSTGRES_DB, and runs /docker-entrypoint-initdb.d
# against a server that listens only on its socket. The socket and loopback are trusted; other hosts
# need a password.
set -euo pipefail

[ "$1" = postgres ] || exec "$@"
if [ "$(id -u)" = 0 ]; then
  install -d -o postgres -g postgres -m 700 "$PGDATA"
  install -d -o postgres -g postgres /var/run/postgresql
  exec gosu postgres "$0" "$@"
fi

# Kubernetes opens a volume to the group, and PostgreSQL refuses such a folder.
mkdir -p "$PGDATA"
chmod 700 "$PGDATA"

if [ ! -s "$PGDATA/PG_VERSION" ]; then
  initdb --username=postgres --pwfile=<(echo "${POSTGRES_PASSWORD:?must be set for a new database}")
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  pg_ctl start --wait --options="-c listen_addresses=''"
  database=${POSTGRES_DB:-postgres}
  [ "$database" = postgres ] || createdb "$database"
  shopt -s nullglob
  for script in /docker-entrypoint-initdb.d/*.sql; do
    psql --set=ON_ERROR_STOP=1 --dbname="$database" --file="$script"
  done
  pg_ctl stop --wait --mode=fast
fi
exec "$@"
