package io.meterflow.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.meterflow");

  /** The packages of the modules in a top-level folder, each named after its module. */
  private static List<String> packagesIn(String layer) {
    return Stream.of(Path.of(System.getProperty("meterflow.checkout"), layer).toFile().list())
        .map(
            module -> "io.meterflow." + module.replace("-", "").replace("steps", "pipeline") + "..")
        .toList();
  }

  private static void forbid(List<String> from, Stream<String> to) {
    noClasses()
        .that()
        .resideInAnyPackage(from.toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to.toArray(String[]::new))
        .check(CODE);
  }

  @Test
  void eachLayerKnowsOnlyThoseBeforeIt() {
    List<String> layers = List.of("core", "jobs", "pipeline", "tools");
    for (int next = 1; next < layers.size(); next++) {
      forbid(
          packagesIn(layers.get(next - 1)),
          layers.stream().skip(next).flatMap(later -> packagesIn(later).stream()));
    }
  }

  @Test
  void noJobKnowsAnother() {
    for (String job : packagesIn("jobs")) {
      forbid(List.of(job), packagesIn("jobs").stream().filter(other -> !other.equals(job)));
    }
  }

  @Test
  void theRulesOfMeteringKnowNoHadoop() {
    forbid(List.of("io.meterflow.meters.."), Stream.of("org.apache.."));
  }
}
