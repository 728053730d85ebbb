package clgauge.model;

/** Something that failed in a run, whatever its kind: it makes a night red. */
public record Finding(String run, String subject, String detail) {}
