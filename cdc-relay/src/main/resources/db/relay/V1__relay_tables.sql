-- Every time in these tables is UTC.

CREATE TABLE IF NOT EXISTS tailbox_lease (
  outbox     VARCHAR(200) NOT NULL PRIMARY KEY,
  owner      VARCHAR(64)  NOT NULL DEFAULT 'nobody', -- also a named lock, held by the owner's connection
  holder     VARCHAR(300) NOT NULL DEFAULT '',       -- user@host, for people
  epoch      BIGINT       NOT NULL DEFAULT 0,
  expires_at DATETIME(6)  NOT NULL DEFAULT '2000-01-01',
  parked     BIGINT       NOT NULL DEFAULT 0,
  paused     BOOLEAN      NOT NULL DEFAULT FALSE,
  revision   BIGINT       NOT NULL DEFAULT 0         -- raise it to have the owner read the parked rows anew
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tailbox_heartbeat (
  outbox   VARCHAR(200) NOT NULL PRIMARY KEY,
  owner    VARCHAR(64)  NOT NULL,
  beat     BIGINT       NOT NULL,
  gtid_set MEDIUMTEXT   NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tailbox_position (
  outbox        VARCHAR(200) NOT NULL PRIMARY KEY,
  server_uuid   CHAR(36)     NOT NULL,
  binlog_file   VARCHAR(512) NOT NULL,
  binlog_offset BIGINT       NOT NULL,
  commit_micros BIGINT       NOT NULL,
  columns_hash  CHAR(32)     NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tailbox_parked (
  seq             BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
  outbox          VARCHAR(129)  NOT NULL,
  row_id          BIGINT        NOT NULL,
  biz_key_hash    BIGINT        NOT NULL,
  topic           LONGTEXT      NULL,
  biz_key         LONGTEXT      NULL,
  partition_key   LONGTEXT      NULL,
  headers         LONGBLOB      NULL,
  payload         LONGBLOB      NULL,
  size            BIGINT        NOT NULL,           -- of the headers and the payload
  lane            VARCHAR(249)  NOT NULL,           -- the topic, or empty if it is not a legal one
  key_hash        BIGINT        NOT NULL,
  reason          VARCHAR(1000) NOT NULL,
  attempts        INT           NOT NULL,           -- 0 for a row that only waits behind another
  parked_at       DATETIME(6)   NOT NULL,
  next_attempt_at DATETIME(6)   NOT NULL,
  UNIQUE KEY one_copy (outbox, row_id, biz_key_hash),
  KEY in_order (outbox, lane, seq, key_hash, next_attempt_at, size),
  KEY by_biz_key (biz_key_hash)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tailbox_archive (
  seq             BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  outbox          VARCHAR(129) NOT NULL,
  row_id          BIGINT       NOT NULL,
  biz_key_hash    BIGINT       NOT NULL,
  topic           VARCHAR(249) NOT NULL,
  biz_key         LONGTEXT     NOT NULL,
  partition_key   LONGTEXT     NULL,
  headers         LONGBLOB     NULL,
  payload         LONGBLOB     NULL,
  kafka_partition INT          NOT NULL,
  kafka_offset    BIGINT       NOT NULL,
  delivered_at    DATETIME(6)  NOT NULL,
  UNIQUE KEY one_copy (biz_key_hash, row_id, outbox),
  KEY by_age (outbox, delivered_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
