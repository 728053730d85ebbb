package clgauge.cli;

import clgauge.common.UserError;
import org.jspecify.annotations.Nullable;

/** The limit on {@code --jobs}, which is the same for every command that takes it. */
final class JobsOption {
    private static final int MOST = 1024;

    private JobsOption() {}

    static void requireInRange(@Nullable Integer jobs) {
        if (jobs != null && (jobs < 1 || jobs > MOST)) {
            throw new UserError("--jobs must be from 1 to " + MOST);
        }
    }
}
