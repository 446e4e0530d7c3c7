server:
  address: 127.0.0.1
  port: 8080

spring:
  application:
    name: order-app
  datasource:
    hikari:
      # No gap locks, and a read made after waiting for a lock sees what its holder committed.
      transaction-isolation: TRANSACTION_READ_COMMITTED
      connection-timeout: 10000
  flyway:
    # The schema may be shared with the relay and with other services.
    table: order_app_history
    baseline-on-migrate: true
    baseline-version: 0
  jackson:
    deserialization:
      accept-float-as-int: false
    read:
      strict-duplicate-detection: true
    factory:
      constraints:
        read:
          max-document-length: 65536
          max-nesting-depth: 32
  jpa:
    open-in-view: false
  servlet:
    multipart:
      enabled: false
  mvc:
    formcontent:
      filter:
        enabled: false

springdoc:
  api-docs:
    enabled: true
  swagger-ui:
    enabled: true
  default-produces-media-type: application/json
