#!/bin/bash
# The entrypoint of PostgreSQL in docker-compose.yml. It gives each service a role, a schema and a
# random password, and then hands over to the image's own entrypoint.
set -euo pipefail

new_password() { head -c 24 /dev/urandom | od -An -tx1 | tr -d ' \n'; }

# Each folder here is a volume that only its own service also mounts.
for folder in /passwords/*; do
  service=${folder##*/}
  if [ ! -s "$folder/pgpass" ]; then
    echo "*:*:*:$service:$(new_password)" >"$folder/pgpass"
  fi
  cat <<SQL
SELECT 'CREATE ROLE $service' WHERE to_regrole('$service') IS NULL \gexec
ALTER ROLE $service LOGIN PASSWORD '$(cut -d: -f5 "$folder/pgpass")';
CREATE SCHEMA IF NOT EXISTS $service AUTHORIZATION $service;
SQL
done >/docker-entrypoint-initdb.d/roles.sql

# The image insists on a superuser's password. Nobody needs to know it: inside the container, psql
# gets in without one.
POSTGRES_PASSWORD=$(new_password) exec docker-entrypoint.sh "$@"
