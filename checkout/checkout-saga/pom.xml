<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tailbox</groupId>
    <artifactId>tailbox-checkout</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>checkout-saga</artifactId>
  <description>Leads a paid order through money and stock, or undoes it.</description>
</project>
