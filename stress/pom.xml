<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>clgauge</groupId>
    <artifactId>clgauge</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>clgauge-stress</artifactId>

  <dependencies>
    <dependency>
      <groupId>clgauge</groupId>
      <artifactId>clgauge-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
