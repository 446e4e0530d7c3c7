-- The sums of each user's ledger entries.
CREATE TABLE wallet (
  user_id         BIGINT NOT NULL PRIMARY KEY,
  available_cents BIGINT NOT NULL DEFAULT 0,
  frozen_cents    BIGINT NOT NULL DEFAULT 0,
  CONSTRAINT wallet_never_overdrawn CHECK (available_cents >= 0 AND frozen_cents >= 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

-- Each entry moves an amount from one account to another, so the accounts add up to zero. Rows are only ever added.
CREATE TABLE ledger_entry (
  id           BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
  user_id      BIGINT      NOT NULL,
  movement     VARCHAR(16) NOT NULL,
  reference    VARCHAR(64) NOT NULL,  -- the order's or the deposit's id
  from_account VARCHAR(16) NOT NULL,
  to_account   VARCHAR(16) NOT NULL,
  cents        BIGINT      NOT NULL CHECK (cents > 0),
  booked_at    DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  UNIQUE KEY each_movement_once (reference, movement),
  KEY by_user (user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

-- One row for each order that has been heard of. It stays, so that a late try finds it.
CREATE TABLE payment (
  order_id   VARCHAR(64) NOT NULL PRIMARY KEY,
  user_id    BIGINT      NOT NULL,
  cents      BIGINT      NOT NULL,
  state      VARCHAR(16) NOT NULL DEFAULT 'NEW',
  version    INT         NOT NULL DEFAULT 0,  -- of the last reply
  expires_at DATETIME(6) NULL,                -- UTC; set while FROZEN
  KEY by_expiry (expires_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
