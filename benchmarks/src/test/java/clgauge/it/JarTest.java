package clgauge.it;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh folder to run the jar in. */
abstract class JarTest {
    @TempDir
    Path home;

    Jar jar;

    @BeforeEach
    void prepareJar() throws IOException {
        jar = new Jar(home);
    }
}
