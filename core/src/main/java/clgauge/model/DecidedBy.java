package clgauge.model;

/** The part of the machine that a scorecard names as deciding a figure. */
public enum DecidedBy {
    CARD,
    CARD_MEMORY,
    LINK,
    LINK_AND_DRIVER,
    HOST
}
