package clgauge.opencl;

import org.jocl.CL;
import org.jocl.cl_image_format;

/** Describes an image's channels and how each is stored. */
public record ImageFormat(Order order, Channel channel) {
    public static final ImageFormat RGBA_UINT32 = new ImageFormat(Order.RGBA, Channel.UNSIGNED_INT32);

    public enum Order {
        R(CL.CL_R, 1),
        RX(CL.CL_Rx, 2),
        A(CL.CL_A, 1),
        INTENSITY(CL.CL_INTENSITY, 1),
        LUMINANCE(CL.CL_LUMINANCE, 1),
        RG(CL.CL_RG, 2),
        RGX(CL.CL_RGx, 3),
        RA(CL.CL_RA, 2),
        RGB(CL.CL_RGB, 3),
        RGBX(CL.CL_RGBx, 4),
        RGBA(CL.CL_RGBA, 4),
        ARGB(CL.CL_ARGB, 4),
        BGRA(CL.CL_BGRA, 4);

        private final int code;
        private final int channels;

        Order(int code, int channels) {
            this.code = code;
            this.channels = channels;
        }
    }

    public enum Channel {
        SNORM_INT8(CL.CL_SNORM_INT8, 1),
        SNORM_INT16(CL.CL_SNORM_INT16, 2),
        UNORM_INT8(CL.CL_UNORM_INT8, 1),
        UNORM_INT16(CL.CL_UNORM_INT16, 2),
        UNORM_SHORT_565(CL.CL_UNORM_SHORT_565, 2),
        UNORM_SHORT_555(CL.CL_UNORM_SHORT_555, 2),
        UNORM_INT_101010(CL.CL_UNORM_INT_101010, 4),
        SIGNED_INT8(CL.CL_SIGNED_INT8, 1),
        SIGNED_INT16(CL.CL_SIGNED_INT16, 2),
        SIGNED_INT32(CL.CL_SIGNED_INT32, 4),
        UNSIGNED_INT8(CL.CL_UNSIGNED_INT8, 1),
        UNSIGNED_INT16(CL.CL_UNSIGNED_INT16, 2),
        UNSIGNED_INT32(CL.CL_UNSIGNED_INT32, 4),
        HALF_FLOAT(CL.CL_HALF_FLOAT, 2),
        FLOAT(CL.CL_FLOAT, 4);

        private final int code;
        private final int bytes;

        Channel(int code, int bytes) {
            this.code = code;
            this.bytes = bytes;
        }

        private boolean packsWholePixel() {
            return this == UNORM_SHORT_565 || this == UNORM_SHORT_555 || this == UNORM_INT_101010;
        }
    }

    public int pixelBytes() {
        return channel.packsWholePixel() ? channel.bytes : channel.bytes * order.channels;
    }

    cl_image_format toJocl() {
        cl_image_format format = new cl_image_format();
        format.image_channel_order = order.code;
        format.image_channel_data_type = channel.code;
        return format;
    }

    @Override
    public String toString() {
        return order + " " + channel;
    }
}
