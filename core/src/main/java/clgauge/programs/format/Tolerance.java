package clgauge.programs.format;

import clgauge.opencl.ScalarType;

/** Says how far a result may lie from the expected value. */
public sealed interface Tolerance {
    Tolerance EXACT = new Exact();

    boolean allows(ScalarType type, long expected, long found);

    /** Asks for equal values, but any NaN equals any other, and the sign of zero is free. */
    record Exact() implements Tolerance {
        @Override
        public boolean allows(ScalarType type, long expected, long found) {
            return expected == found || (type.isFloating() && near(type.decode(expected), type.decode(found), 0));
        }

        @Override
        public String toString() {
            return "";
        }
    }

    record Whole(long distance) implements Tolerance {
        @Override
        public boolean allows(ScalarType type, long expected, long found) {
            boolean above = type.isUnsigned() ? Long.compareUnsigned(found, expected) > 0 : found > expected;
            return Long.compareUnsigned(above ? found - expected : expected - found, distance) <= 0;
        }

        @Override
        public String toString() {
            return " within " + Long.toUnsignedString(distance);
        }
    }

    record Absolute(double distance) implements Tolerance {
        @Override
        public boolean allows(ScalarType type, long expected, long found) {
            // This allows half an ulp more, since the expected value was rounded to the type when it was read.
            double wanted = type.decode(expected);
            return near(wanted, type.decode(found), distance + type.ulp(wanted) / 2);
        }

        @Override
        public String toString() {
            return " within " + distance;
        }
    }

    record Ulps(long count) implements Tolerance {
        @Override
        public boolean allows(ScalarType type, long expected, long found) {
            // A tolerance as wide as the significand is the format's way to say "any value".
            if (count >= 2 / type.ulp(1)) {
                return true;
            }
            double wanted = type.decode(expected);
            return near(wanted, type.decode(found), count * type.ulp(wanted));
        }

        @Override
        public String toString() {
            return " within " + count + " ulp";
        }
    }

    record FiniteOnly(Tolerance otherwise) implements Tolerance {
        @Override
        public boolean allows(ScalarType type, long expected, long found) {
            return (type.isFloating() && !Double.isFinite(type.decode(expected)) && !Double.isNaN(type.decode(found)))
                    || otherwise.allows(type, expected, found);
        }

        @Override
        public String toString() {
            return otherwise.toString();
        }
    }

    private static boolean near(double expected, double found, double distance) {
        if (!Double.isFinite(expected)) {
            return Double.compare(expected, found) == 0;
        }
        return Math.abs(found - expected) <= distance;
    }
}
