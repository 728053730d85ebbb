package clgauge.model;

/** Describes something that failed in a run of any kind, and so makes a night red. */
public record Finding(String run, String subject, String detail) {}
