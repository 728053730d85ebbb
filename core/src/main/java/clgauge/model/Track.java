package clgauge.model;

/** Runs of one track are expected to hold the same series. {@code mode} tells two ways of running one command apart. */
public record Track(String deviceIdentity, RunKind kind, String mode) {}
