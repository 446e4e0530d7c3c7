CREATE TABLE product (
  sku         VARCHAR(64) NOT NULL PRIMARY KEY,
  price_cents BIGINT      NOT NULL CHECK (price_cents > 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE paid_order (
  id              VARCHAR(64)  NOT NULL PRIMARY KEY,
  idempotency_key VARCHAR(128) NULL UNIQUE,
  user_id         BIGINT       NOT NULL,
  items           JSON         NOT NULL,  -- with the prices of the moment
  total_cents     BIGINT       NOT NULL,
  status          VARCHAR(16)  NOT NULL DEFAULT 'PLACED',
  reason          VARCHAR(500) NULL,      -- why it was cancelled
  updated_at      DATETIME(6)  NOT NULL DEFAULT (UTC_TIMESTAMP(6))
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

INSERT INTO product (sku, price_cents) VALUES ('bagel', 425), ('coffee', 350), ('mug', 1200);
