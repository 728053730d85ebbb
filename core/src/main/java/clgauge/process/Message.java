package clgauge.process;

import clgauge.common.UserError;
import java.io.Serializable;

/** Lists everything that a parent can hear from its child. */
sealed interface Message extends Serializable {
    /** This comes before any job, so a death without it is no driver's doing. */
    record Started() implements Message {}

    record Update(Serializable value) implements Message {}

    record Done(Serializable value) implements Message {}

    record DeviceFailed(JobFailure failure) implements Message {}

    record CommandFailed(UserError error) implements Message {}

    /** The parent adds this itself when the child's output ends. */
    record Ended() implements Message {}
}
