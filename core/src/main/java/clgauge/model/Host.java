package clgauge.model;

/** The machine that a run was made on. */
public record Host(String machine, String os, String cpu, int processors, String jvm) {}
