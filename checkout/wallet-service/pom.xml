<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tailbox</groupId>
    <artifactId>tailbox-checkout</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>wallet-service</artifactId>
  <description>Keeps the users' money, and takes part in checkouts by try, confirm and cancel.</description>
</project>
