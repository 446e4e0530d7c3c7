CREATE TABLE stock (
  sku       VARCHAR(64) NOT NULL PRIMARY KEY,
  available BIGINT      NOT NULL,
  CONSTRAINT stock_never_oversold CHECK (available >= 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

CREATE TABLE receipt (
  id       VARCHAR(64) NOT NULL PRIMARY KEY,
  sku      VARCHAR(64) NOT NULL,
  quantity BIGINT      NOT NULL CHECK (quantity > 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;

-- One row for each order that has been heard of. It stays, so that a late deduct finds it.
CREATE TABLE deduction (
  order_id VARCHAR(64) NOT NULL PRIMARY KEY,
  items    JSON        NOT NULL,
  state    VARCHAR(16) NOT NULL DEFAULT 'NEW',
  version  INT         NOT NULL DEFAULT 0  -- of the last reply
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_0900_bin;
