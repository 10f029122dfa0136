package org.slurmcompat.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;

class LayeringTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.slurmcompat");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("matrix")
        .definedBy("org.slurmcompat.matrix..")
        .layer("codecs")
        .definedBy("org.slurmcompat.codecs..")
        .layer("gateway")
        .definedBy("org.slurmcompat.gateway..")
        .layer("abi")
        .definedBy("org.slurmcompat.abi..")
        .layer("cli")
        .definedBy("org.slurmcompat.cli..")
        .whereLayer("matrix")
        .mayNotAccessAnyLayer()
        .whereLayer("codecs")
        .mayOnlyAccessLayers("matrix")
        .whereLayer("gateway")
        .mayOnlyAccessLayers("codecs", "matrix")
        .whereLayer("abi")
        .mayOnlyAccessLayers("matrix")
        .check(PRODUCT);
  }

  @Test
  void codecsHaveNoSocketsAndNoThreads() {
    noClasses()
        .that()
        .resideInAPackage("org.slurmcompat.codecs..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.netty\\..*|java\\..*\\.(Thread|Executors|CompletableFuture|(Server)?Socket(Channel)?)")
        .check(PRODUCT);
  }

  @Test
  void onlyTheAuthPackageCanMakeACredential() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.slurmcompat.codecs.auth", "org.slurmcompat.codecs.munge")
        .should()
        .callMethod(Munge.class, "encode", MungeKey.class, Credential.class, Suite.class)
        .check(PRODUCT);
  }

  /** Each of these does a stage's work, so that stage exists once. */
  @ParameterizedTest
  @CsvSource({
    "Authenticator, verify(Request|NodeRequest|Callback), Proof",
    "Authenticator, verify(Reply|Receipt)|self|signer, Party",
    "Signer, .*, Party",
    "Connections, identify, Admission|IoRelay",
    "Plans, of, Translation",
    "Emulation, answer, Emulator",
    "FrameReader, read, Admission|Exchange",
    "RefusalLog, add, Refusals"
  })
  void aStageIsWrittenOnce(String owner, String methods, String callers) {
    List<String> found =
        PRODUCT.stream()
            .filter(each -> each.getPackageName().startsWith("org.slurmcompat.gateway"))
            .flatMap(each -> each.getCodeUnitAccessesFromSelf().stream())
            .filter(
                call ->
                    call.getTargetOwner().getSimpleName().equals(owner)
                        && call.getName().matches(methods))
            .map(call -> call.getOriginOwner().getSimpleName())
            .distinct()
            .toList();

    assertThat(found).containsExactlyInAnyOrder(callers.split("\\|"));
  }

  @Test
  void theGatewaysPackagesFormNoCycle() {
    slices().matching("org.slurmcompat.gateway.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }
}
