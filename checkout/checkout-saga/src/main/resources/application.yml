server.address: 127.0.0.1
server.port: 8083
spring.application.name: checkout-saga
saga.orders.url: http://127.0.0.1:8080
# One handler calls the order app. In a batch, the checkouts before it would stay locked meanwhile.
tailbox.inbox.batch: false

spring:
  # It would make up a password and log it. The starters read spring.security.user.* themselves.
  autoconfigure.exclude: org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
  datasource.hikari:
    transaction-isolation: TRANSACTION_READ_COMMITTED
    connection-timeout: 10000
    data-source-properties.socketTimeout: 60000
  jackson:
    deserialization: {accept-float-as-int: false, fail-on-null-for-primitives: true}
    read.strict-duplicate-detection: true
    factory.constraints.read.max-document-length: 65536
  mvc.problemdetails.enabled: true

management:
  endpoints.web.exposure.include: health, prometheus
  endpoint.health: {show-details: always, status.order: "down, out-of-service, degraded, up, unknown"}
  # The inbox's indicator covers the database without waiting for it.
  health.defaults.enabled: false

logging.level.org.apache.kafka: warn
