package org.slurmcompat.abi.report;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** JUnit XML: an error is a failed test, a waived finding a skipped one, a warning a passed one. */
final class JunitReport {
  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static void write(Report report, Writer out) throws IOException {
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
          .write(report);
    } catch (XMLStreamException failure) {
      throw new IOException("cannot write the JUnit report: " + failure.getMessage(), failure);
    }
  }

  private void write(Report report) throws XMLStreamException {
    List<Finding> findings =
        report.verdict().findings().stream().filter(f -> f.severity() != Severity.NOTE).toList();
    xml.writeStartDocument();
    open("testsuites");
    open("testsuite");
    attribute("name", report.title());
    attribute("tests", String.valueOf(1 + findings.size() + report.waived().size()));
    attribute("failures", String.valueOf(Wording.count(report, Severity.ERROR)));
    attribute("errors", "0");
    attribute("skipped", String.valueOf(report.waived().size()));
    // CI servers take a report without any test for a broken one.
    openCase("compat", "the check ran");
    open("system-out");
    line(Wording.verdict(report) + ": " + Wording.tally(report, Cause.of(report)));
    for (String gap : report.verdict().unseen()) {
      line("Not checked: " + gap);
    }
    closeCase();
    for (Finding finding : findings) {
      writeCase(finding);
    }
    for (Report.Waived waived : report.waived()) {
      openCase(waived.finding().rule().id(), Wording.place(waived.finding()));
      open("skipped");
      attribute("message", waived.reason());
      closeCase();
    }
    xml.writeEndDocument();
    xml.writeCharacters("\n");
    xml.flush();
  }

  private void writeCase(Finding finding) throws XMLStreamException {
    openCase(finding.rule().id(), Wording.place(finding));
    if (finding.severity() == Severity.ERROR) {
      open("failure");
      attribute("type", finding.rule().id());
      attribute("message", finding.message());
    } else {
      open("system-out");
    }
    line(finding.rule().title() + ": " + Wording.message(finding));
    if (!finding.chain().isEmpty()) {
      line("Via: " + Wording.chain(finding));
    }
    line("Effect: " + finding.rule().consequence());
    line("Remedy: " + finding.remedy());
    closeCase();
  }

  private void openCase(String className, String name) throws XMLStreamException {
    open("testcase");
    attribute("classname", className);
    attribute("name", name);
  }

  private void closeCase() throws XMLStreamException {
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private void open(String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private void attribute(String name, String value) throws XMLStreamException {
    xml.writeAttribute(name, Wording.visible(value));
  }

  private void line(String text) throws XMLStreamException {
    xml.writeCharacters(Wording.visible(text) + "\n");
  }
}
