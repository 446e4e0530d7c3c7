-- What operators have done, one row for each thing acted on. Times are UTC.
CREATE TABLE IF NOT EXISTS tailbox_action (
  id            BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
  action        VARCHAR(32)   NOT NULL,
  actor         VARCHAR(255)  NOT NULL,
  note          VARCHAR(1000) NULL,
  target        VARCHAR(255)  NOT NULL,           -- an outbox as schema.table, or a consumer's name
  item          BIGINT        NULL,               -- the id of the outbox row, dead letter, finding or run
  biz_key_hash  BIGINT        NULL,
  biz_key       LONGTEXT      NULL,
  topic         LONGTEXT      NULL,
  new_topic     VARCHAR(249)  NULL,
  partition_key LONGTEXT      NULL,
  headers       LONGBLOB      NULL,               -- only of a discarded row, as is the payload
  payload       LONGBLOB      NULL,
  acted_at      DATETIME(6)   NOT NULL,
  KEY by_biz_key (biz_key_hash)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
