package clgauge.opencl;

import java.nio.ByteBuffer;

/** Lists OpenCL C's scalar types, and says how the host stores and reads them. */
public enum ScalarType {
    CHAR(1),
    UCHAR(1),
    SHORT(2),
    USHORT(2),
    INT(4),
    UINT(4),
    LONG(8),
    ULONG(8),
    HALF(2),
    FLOAT(4),
    DOUBLE(8);

    private static final int HALF_INFINITY = 0x7C00;

    private final int bytes;

    ScalarType(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isFloating() {
        return this == HALF || this == FLOAT || this == DOUBLE;
    }

    public boolean isUnsigned() {
        return this == UCHAR || this == USHORT || this == UINT || this == ULONG;
    }

    /** Stores the low bits of {@code bits} as the scalar at {@code index}. */
    public void put(ByteBuffer memory, int index, long bits) {
        switch (bytes) {
            case 1 -> memory.put(index, (byte) bits);
            case 2 -> memory.putShort(index * 2, (short) bits);
            case 4 -> memory.putInt(index * 4, (int) bits);
            default -> memory.putLong(index * 8, bits);
        }
    }

    /** Returns an integer's value, or a floating-point number's bits. */
    public long get(ByteBuffer memory, int index) {
        long signed = switch (bytes) {
            case 1 -> memory.get(index);
            case 2 -> memory.getShort(index * 2);
            case 4 -> memory.getInt(index * 4);
            default -> memory.getLong(index * 8);
        };
        return isUnsigned() || isFloating() ? signed & (-1L >>> (64 - 8 * bytes)) : signed;
    }

    /** Returns the bits of the nearest value of this floating-point type. */
    public long encode(double value) {
        return switch (this) {
            case HALF -> encodeHalf(value);
            case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
            default -> Double.doubleToRawLongBits(value);
        };
    }

    public double decode(long bits) {
        return switch (this) {
            case HALF -> decodeHalf((int) bits);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Returns the gap from a finite value to the next one away from zero. */
    public double ulp(double value) {
        return switch (this) {
            case HALF -> Math.scalb(1.0, halfExponent(value) - 10);
            case FLOAT -> Math.ulp((float) value);
            default -> Math.ulp(value);
        };
    }

    public String show(long bits) {
        if (isFloating()) {
            String value = this == DOUBLE ? Double.toString(decode(bits)) : Float.toString((float) decode(bits));
            return value + " (0x" + Long.toHexString(bits) + ")";
        }
        return isUnsigned() ? Long.toUnsignedString(bits) : Long.toString(bits);
    }

    private static int halfExponent(double value) {
        return Math.max(Math.getExponent(value), -14);
    }

    private static long encodeHalf(double value) {
        long sign = Double.doubleToRawLongBits(value) >>> 63 << 15;
        if (!Double.isFinite(value)) {
            return sign | HALF_INFINITY | (Double.isNaN(value) ? 0x200 : 0);
        }
        int exponent = halfExponent(value);
        // A significand that rounds up to 2048 carries into the exponent by itself.
        long magnitude = ((exponent + 14L) << 10) + (long) Math.rint(Math.scalb(Math.abs(value), 10 - exponent));
        return sign | Math.min(magnitude, HALF_INFINITY);
    }

    private static double decodeHalf(int bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : fraction + 1024), Math.max(exponent, 1) - 25);
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }
}
