# What the compose profile "checkout" adds to the applications' settings. Each reads its own part.
saga.orders: {url: "http://order-app:8080", username: operator, password: "${spring.security.user.password}"}
stock.checkouts: &saga {url: "http://checkout-saga:8083", username: operator, password: "${spring.security.user.password}"}
wallet.checkouts: *saga
rewards.checkouts: *saga

tailbox.relay.outboxes:
  default.table: outbox_message
  checkouts.table: checkouts.outbox_message
  stock.table: stock.outbox_message
  wallets.table: wallets.outbox_message

tailbox.console.consumers:
  checkouts: *saga
  stock: {url: "http://stock-service:8084", username: operator, password: "${spring.security.user.password}"}
  wallets: {url: "http://wallet-service:8085", username: operator, password: "${spring.security.user.password}"}
