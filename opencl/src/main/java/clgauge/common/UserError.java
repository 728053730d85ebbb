package clgauge.common;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/**
 * Reports a problem that ends a command, and that the user can usually mend. The message names the cause and the
 * remedy, and needs no stack trace.
 */
public class UserError extends RuntimeException {
    private final ExitStatus status;

    public UserError(String message) {
        this(ExitStatus.BAD_INPUT, message);
    }

    public UserError(ExitStatus status, String message) {
        super(message);
        this.status = status;
    }

    /** Says what could not be done, then why: NIO's own messages often hold nothing but the path. */
    public static UserError of(String whatFailed, IOException cause) {
        UserError error = new UserError(whatFailed + ": " + reason(cause));
        error.initCause(cause);
        return error;
    }

    public static String reason(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _, NotDirectoryException _ -> "a file is in the way";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> requireNonNullElse(cause.getMessage(), cause.toString());
        };
    }

    public static String reason(InvalidPathException cause) {
        return "Java cannot name the file '" + cause.getInput()
                + "'; if it has non-ASCII letters, use a UTF-8 locale, such as LC_ALL=C.UTF-8";
    }

    public ExitStatus status() {
        return status;
    }
}
