CREATE TABLE campaign (
  id            VARCHAR(64)  NOT NULL PRIMARY KEY,
  name          VARCHAR(200) NOT NULL,
  meals         INT          NOT NULL,
  meals_left    INT          NOT NULL,
  reward_kind   VARCHAR(16)  NOT NULL,
  reward_amount INT          NOT NULL,
  last_sequence BIGINT       NOT NULL DEFAULT 0,
  CONSTRAINT campaign_never_oversold CHECK (meals_left BETWEEN 0 AND meals)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE meal_order (
  id            VARCHAR(64) NOT NULL PRIMARY KEY,
  user_id       BIGINT      NOT NULL,
  campaign_id   VARCHAR(64) NOT NULL,
  status        VARCHAR(16) NOT NULL,
  reward_kind   VARCHAR(16) NOT NULL,
  reward_amount INT         NOT NULL,
  sequence      BIGINT      NOT NULL,
  placed_at     DATETIME(6) NOT NULL,  -- UTC
  updated_at    DATETIME(6) NOT NULL,  -- UTC
  -- NULL once cancelled, and a unique key admits any number of NULLs.
  live_user_id  BIGINT AS (IF(status = 'PLACED', user_id, NULL)) STORED,
  UNIQUE KEY meal_order_one_live (campaign_id, live_user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE order_attempt (
  idempotency_key VARCHAR(128) NOT NULL PRIMARY KEY,
  user_id         BIGINT       NOT NULL,
  campaign_id     VARCHAR(64)  NOT NULL,
  outcome         VARCHAR(32)  NULL,  -- NULL only inside the first request's transaction
  order_id        VARCHAR(64)  NULL,
  created_at      TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
