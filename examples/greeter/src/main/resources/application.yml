spring.application.name: greeter
spring.sql.init.mode: always
server.address: 127.0.0.1
management.endpoints.web.exposure.include: health, prometheus
logging.level.org.apache.kafka: warn
