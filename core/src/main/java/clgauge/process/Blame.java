package clgauge.process;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.common.WrongDataException;
import clgauge.opencl.DeviceLostException;
import clgauge.opencl.OpenClException;
import clgauge.opencl.cache.CacheException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/** Tells the device's faults from the user's set-up and from our own, by the type of what was thrown. */
public final class Blame {
    private Blame() {}

    /** Returns nothing unless the device or its driver is at fault. */
    public static Optional<JobFailure> onDevice(Throwable problem) {
        if (problem instanceof JobFailure failure) {
            return Optional.of(failure);
        }
        boolean isDevices = problem instanceof OpenClException
                || problem instanceof WrongDataException
                || problem instanceof DeviceLostException
                || (problem instanceof CacheException cache && !cache.isFileFailure());
        return isDevices
                ? Optional.of(new JobFailure(JobFailure.Kind.FAILED, Text.message(problem)))
                : Optional.empty();
    }

    /** Turns any other problem into an error that ends the command, with the status and words that suit its cause. */
    public static UserError elsewhere(Throwable problem) {
        if (problem instanceof UserError error) {
            return error;
        } else if (problem.getCause() != null
                && (problem instanceof CompletionException || problem instanceof ExceptionInInitializerError)) {
            return elsewhere(problem.getCause());
        }
        StackTraceElement[] trace = problem.getStackTrace();
        UserError error = setUpFault(problem)
                .map(UserError::new)
                .orElseGet(() -> new UserError(
                        ExitStatus.OWN_FAULT,
                        "a fault in clgauge itself: " + problem + (trace.length == 0 ? "" : " at " + trace[0])
                                + "; --verbose shows more"));
        // A cause from another library might not survive the way to the parent.
        error.setStackTrace(trace);
        return error;
    }

    private static Optional<String> setUpFault(Throwable problem) {
        return switch (problem) {
            case InvalidPathException path -> Optional.of(UserError.reason(path));
            case OutOfMemoryError _ ->
                Optional.of("Java ran out of memory (" + problem.getMessage() + "); free some, or raise -Xmx");
            case CacheException _ -> Optional.of(Text.message(problem));
            case UncheckedIOException unchecked when unchecked.getCause() != null -> setUpFault(unchecked.getCause());
            case IOException io ->
                Optional.of("cannot use " + (io instanceof FileSystemException system ? system.getFile() : "a file")
                        + ": " + UserError.reason(io));
            default -> Optional.empty();
        };
    }
}
