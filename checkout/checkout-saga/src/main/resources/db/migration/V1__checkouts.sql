-- Times are UTC.

CREATE TABLE checkout (
  order_id   VARCHAR(64) NOT NULL PRIMARY KEY,
  paid_order JSON        NOT NULL,
  state      VARCHAR(32) NOT NULL DEFAULT 'NEW',
  deadline   DATETIME(6) NULL,  -- set in the states that can time out
  updated_at DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  KEY by_deadline (deadline)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE checkout_step (
  id       BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id VARCHAR(64)  NOT NULL,
  event    VARCHAR(32)  NOT NULL,
  state    VARCHAR(32)  NOT NULL,  -- after the event
  detail   VARCHAR(500) NULL,
  taken_at DATETIME(6)  NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  KEY by_order (order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
