package clgauge.model;

/** Describes the machine that a run was made on. */
public record Host(String machine, String os, String cpu, int processors, String jvm) {}
