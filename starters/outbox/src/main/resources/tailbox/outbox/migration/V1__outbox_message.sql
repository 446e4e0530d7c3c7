CREATE TABLE IF NOT EXISTS outbox_message (
  id            BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  biz_key       VARCHAR(128) NOT NULL,  -- names the fact; consumers deduplicate by it
  topic         VARCHAR(249) NOT NULL,
  payload       LONGTEXT     NOT NULL,
  partition_key VARCHAR(128) NULL,      -- names the entity whose messages stay in order; default biz_key
  headers       JSON         NULL,      -- an object of strings
  created_at    TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
