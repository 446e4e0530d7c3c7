INSERT INTO stock (sku, available) VALUES ('bagel', 1000), ('coffee', 1000), ('mug', 3);
INSERT INTO receipt (id, sku, quantity) SELECT CONCAT('sample-', sku), sku, available FROM stock;
