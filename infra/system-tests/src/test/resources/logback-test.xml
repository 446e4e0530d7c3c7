<configuration>
  <!-- The clients in the tests' JVM meet every injected fault too; their complaints would bury the results. -->
  <appender name="FILE" class="ch.qos.logback.core.FileAppender">
    <file>target/stack/test-jvm.log</file>
    <encoder>
      <pattern>%d{ISO8601} %level [%thread] %logger: %msg%n%ex{5}</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.kafka" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="FILE"/>
  </root>
</configuration>
