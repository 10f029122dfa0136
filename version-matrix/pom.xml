<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmcompat</groupId>
    <artifactId>slurm-compat</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>version-matrix</artifactId>
  <description>The list of releases, compatibility rules as data, Slurm's configuration, and upgrade plans.</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.12</version>
    </dependency>
  </dependencies>
</project>
