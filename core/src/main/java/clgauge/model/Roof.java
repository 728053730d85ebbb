package clgauge.model;

/** Says what a scorecard's figure is in the roofline. */
public enum Roof {
    NONE,
    ARITHMETIC,
    MEMORY
}
