#!/bin/bash
# Run by the MySQL image on its first start. Each application creates its own tables.
password=$(</passwords/spring/spring.datasource.password)

MYSQL_PWD=$(</passwords/mysql-root) mysql --protocol=socket --user=root <<SQL
CREATE DATABASE shop;
CREATE DATABASE rewards;
CREATE USER shop IDENTIFIED BY '$password', shop_relay IDENTIFIED BY '$password', rewards IDENTIFIED BY '$password';
GRANT ALL ON shop.* TO shop, shop_relay;
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO shop_relay;
GRANT ALL ON rewards.* TO rewards;
SQL
