package clgauge.opencl;

import java.util.ArrayDeque;
import java.util.Deque;

/** Owns resources whose number is not known beforehand, and releases them newest first. */
public final class Resources implements Resource {
    private final Deque<Resource> owned = new ArrayDeque<>();

    public <T extends Resource> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public void close() {
        while (!owned.isEmpty()) {
            owned.pop().close();
        }
    }
}
