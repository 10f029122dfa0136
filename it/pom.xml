<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmcompat</groupId>
    <artifactId>slurm-compat</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>it</artifactId>
  <description>The lab of real Slurm clusters, and the tests and benchmarks that run in it.</description>

  <dependencies>
    <dependency>
      <groupId>org.slurmcompat</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <version>1.21.4</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>1.37</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>1.37</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <!-- For it/lab/launch. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The live tests, which it/test turns on once it has a container engine. -->
    <profile>
      <id>live</id>
      <properties>
        <forks>3</forks>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- Each process has clusters of its own, so classes cannot disturb each other. -->
              <forkCount>${forks}</forkCount>
              <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
              <systemPropertyVariables>
                <!-- Java's own thresholds. The product's would compile more than a short test runs. -->
                <gateway.options>-XX:TieredStopAtLevel=1 -XX:Tier0InvokeNotifyFreqLog=7 -XX:Tier3InvocationThreshold=200 -XX:Tier3MinInvocationThreshold=100</gateway.options>
                <project.root>${maven.multiModuleProjectDirectory}</project.root>
              </systemPropertyVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- For it/fuzz. The targets themselves do not depend on Jazzer. -->
    <profile>
      <id>fuzz</id>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>fuzz-lib</id>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/fuzz-lib</outputDirectory>
                  <overWriteIfNewer>true</overWriteIfNewer>
                  <silent>true</silent>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
