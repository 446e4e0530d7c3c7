<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tailbox</groupId>
    <artifactId>tailbox</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tailbox-checkout</artifactId>
  <packaging>pom</packaging>
  <description>What each checkout service depends on. They share no code.</description>

  <modules>
    <module>checkout-saga</module>
    <module>stock-service</module>
    <module>wallet-service</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-outbox-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-inbox-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tailbox</groupId>
      <artifactId>tailbox-reconcile-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-security</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
