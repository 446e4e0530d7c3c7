<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d %level %logger %msg%n</pattern></encoder>
  </appender>
  <logger name="org.apache.kafka" level="error"/>
  <root level="warn"><appender-ref ref="console"/></root>
</configuration>
