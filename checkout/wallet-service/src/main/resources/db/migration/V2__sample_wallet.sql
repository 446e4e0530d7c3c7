INSERT INTO wallet (user_id, available_cents) VALUES (42, 10000);
INSERT INTO ledger_entry (user_id, movement, reference, from_account, to_account, cents)
VALUES (42, 'DEPOSIT', 'sample', 'OUTSIDE', 'AVAILABLE', 10000);
