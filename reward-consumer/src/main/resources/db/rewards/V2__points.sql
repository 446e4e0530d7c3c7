-- One row for each paid order that has been heard of. A revoked row stays, so that a late order-paid adds nothing.
CREATE TABLE order_points (
  order_id VARCHAR(64) NOT NULL PRIMARY KEY,
  user_id  BIGINT      NOT NULL,
  points   BIGINT      NOT NULL CHECK (points >= 0),
  revoked  BOOLEAN     NOT NULL,
  KEY by_user (user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
