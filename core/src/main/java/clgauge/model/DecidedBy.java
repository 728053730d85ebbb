package clgauge.model;

/** Names the part of the machine that a scorecard gives as deciding a figure. */
public enum DecidedBy {
    CARD,
    CARD_MEMORY,
    LINK,
    LINK_AND_DRIVER,
    HOST
}
