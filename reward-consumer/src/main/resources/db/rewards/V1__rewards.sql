-- One row for each order that has been heard of. Only a GRANTED row is a reward in force.
CREATE TABLE reward (
  order_id    VARCHAR(64) NOT NULL PRIMARY KEY,
  user_id     BIGINT      NOT NULL,
  campaign_id VARCHAR(64) NOT NULL,
  kind        ENUM ('COUPON', 'POINTS') NOT NULL,
  amount      INT         NOT NULL,
  sequence    BIGINT      NULL,
  status      ENUM ('GRANTED', 'SUPERSEDED', 'REVOKED') NOT NULL DEFAULT 'GRANTED',
  updated_at  DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  -- NULL unless granted, and a unique key admits any number of NULLs.
  in_force    BOOLEAN AS (IF(status = 'GRANTED', TRUE, NULL)) STORED,
  UNIQUE KEY reward_one_per_campaign (user_id, campaign_id, in_force),
  CONSTRAINT reward_well_formed CHECK (order_id <> '' AND campaign_id <> '' AND amount >= 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
