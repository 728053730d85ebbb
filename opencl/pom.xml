<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>clgauge</groupId>
    <artifactId>clgauge</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>clgauge-opencl</artifactId>
  <description>Closeable OpenCL objects, and a cache of program binaries</description>

  <dependencies>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>2.0.6</version>
    </dependency>
  </dependencies>
</project>
