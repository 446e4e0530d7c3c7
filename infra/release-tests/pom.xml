<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tailbox</groupId>
    <artifactId>tailbox</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tailbox-release-tests</artifactId>
  <description>Tries what a team installs: the starters, the relay's jar and the monitoring files.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-stack</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- These are here so that Maven builds them first. The two test kits bring the other starters. -->
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-outbox-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-inbox-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-reconcile-starter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>cdc-relay</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <release.version>${project.version}</release.version>
            <release.maven>${maven.home}</release.maven>
            <release.repository>${settings.localRepository}</release.repository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
