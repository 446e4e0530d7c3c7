#!/bin/bash
# Adds the checkout services' schemas and users, also to a MySQL that has run without them.
set -eu
if [[ $COMPOSE_PROFILES != *checkout* ]]; then
  echo "Use COMPOSE_PROFILES=checkout. With --profile alone, the relay would not read the services' outboxes." >&2
  exit 1
fi
password=$(</passwords/spring/spring.datasource.password)

for name in checkouts stock wallets; do
  MYSQL_PWD=$(</passwords/mysql-root) mysql --host=mysql --user=root <<SQL
CREATE DATABASE IF NOT EXISTS $name;
CREATE USER IF NOT EXISTS $name IDENTIFIED BY '$password';
GRANT ALL ON $name.* TO $name, shop_relay;
SQL
done
