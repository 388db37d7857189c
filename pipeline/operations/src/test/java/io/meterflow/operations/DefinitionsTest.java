package io.meterflow.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.pipeline.Workflow;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.apache.oozie.client.OozieClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.SAXException;

class DefinitionsTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("meterflow.checkout"));

  private static Schema schema() throws SAXException {
    return SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
        .newSchema(
            Stream.of(
                    "oozie-workflow-1.0",
                    "oozie-coordinator-0.5",
                    "oozie-bundle-0.2",
                    "oozie-sla-0.2",
                    "email-action-0.2")
                .map(
                    name ->
                        new StreamSource(
                            OozieClient.class.getResource("/" + name + ".xsd").toString()))
                .toArray(Source[]::new));
  }

  static List<Path> definitions() throws IOException {
    try (Stream<Path> workflows = Files.walk(CHECKOUT.resolve("workflows"));
        Stream<Path> coordinators = Files.walk(CHECKOUT.resolve("coordinators"))) {
      return Stream.concat(workflows, coordinators)
          .filter(file -> file.toString().endsWith(".xml"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("definitions")
  void isValid(Path file) throws Exception {
    String xml = Files.readString(file);
    // Datasets have no schema of their own, and are valid where a coordinator includes them.
    String whole =
        file.endsWith("datasets.xml")
            ? "<coordinator-app xmlns='uri:oozie:coordinator:0.5' name='a' frequency='1' start='a'"
                + " end='b' timezone='UTC'>"
                + xml.substring(xml.indexOf("<datasets>"))
                + "<action><workflow><app-path>a</app-path></workflow></action></coordinator-app>"
            : xml;
    schema().newValidator().validate(new StreamSource(new StringReader(whole)));

    String misspelt =
        whole.replaceFirst("(?s)<(parameters|datasets)>(.*?)</\\1>", "<other>$2</other>");
    assertThatThrownBy(
            () -> schema().newValidator().validate(new StreamSource(new StringReader(misspelt))))
        .isInstanceOf(SAXException.class);
  }

  @ParameterizedTest
  @EnumSource(Workflow.class)
  void eachWorkflowAndCoordinatorHasTheNameOfItsFolder(Workflow workflow) {
    assertThat(CHECKOUT.resolve("workflows/" + workflow.label() + "/workflow.xml"))
        .content()
        .contains("name=\"" + workflow.label() + "\">");
    for (String name : workflow.coordinators()) {
      assertThat(CHECKOUT.resolve("coordinators/" + name + "/coordinator.xml"))
          .content()
          .contains("name=\"" + name + "\"", "/workflows/" + workflow.label() + "<");
    }
  }

  /** Oozie has no includes, and a sub-workflow could not give its parent's kill message. */
  @Test
  void allWorkflowsHaveTheSameFailurePath() throws IOException {
    Set<String> paths = new HashSet<>();
    for (Workflow workflow : Workflow.values()) {
      String xml =
          Files.readString(CHECKOUT.resolve("workflows/" + workflow.label() + "/workflow.xml"));
      paths.add(xml.substring(xml.indexOf("<action name=\"explain\">")));
    }
    assertThat(paths).hasSize(1);
  }
}
