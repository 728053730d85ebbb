package clgauge.report.export;

import clgauge.common.AtomicFile;
import clgauge.common.Text;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes {@code junit.xml}, which CI servers show as a list of tests. */
public final class JUnitXml {
    public enum Outcome {
        PASSED("system-out"),
        FAILED("failure"),
        SKIPPED("skipped");

        private final String element;

        Outcome(String element) {
            this.element = element;
        }
    }

    public record Entry(String group, String name, Outcome outcome, String detail, double seconds) {}

    private JUnitXml() {}

    public static void write(Path folder, String suite, List<Entry> entries) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", legal(suite));
            xml.writeAttribute("tests", Integer.toString(entries.size()));
            xml.writeAttribute("failures", count(entries, Outcome.FAILED));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", count(entries, Outcome.SKIPPED));
            for (Entry entry : entries) {
                xml.writeCharacters("\n");
                write(xml, entry);
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        AtomicFile.write(folder.resolve("junit.xml"), text + "\n");
    }

    private static void write(XMLStreamWriter xml, Entry entry) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(entry.group()));
        xml.writeAttribute("name", legal(entry.name()));
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", entry.seconds()));
        if (entry.outcome() != Outcome.PASSED || !entry.detail().isEmpty()) {
            xml.writeStartElement(entry.outcome().element);
            if (entry.outcome() != Outcome.PASSED) {
                xml.writeAttribute("message", legal(Text.firstLine(entry.detail())));
            }
            xml.writeCharacters(legal(entry.detail()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<Entry> entries, Outcome outcome) {
        return Long.toString(
                entries.stream().filter(entry -> entry.outcome() == outcome).count());
    }

    /** XML has no way to write control characters, and the writer would pass them through. */
    private static String legal(String text) {
        return Text.printable(text).replaceAll("[\\x{FFFE}\\x{FFFF}\\p{Cs}]", "?");
    }
}
