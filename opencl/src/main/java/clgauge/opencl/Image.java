package clgauge.opencl;

import org.jocl.CL;
import org.jocl.cl_image_desc;

/** Owns a two-dimensional image. */
public final class Image extends MemoryObject {
    public enum Access {
        READ_ONLY(CL.CL_MEM_READ_ONLY),
        WRITE_ONLY(CL.CL_MEM_WRITE_ONLY),
        READ_WRITE(CL.CL_MEM_READ_WRITE);

        private final long flags;

        Access(long flags) {
            this.flags = flags;
        }
    }

    private final long width;
    private final long height;
    private final ImageFormat format;

    public Image(Context context, Access access, ImageFormat format, long width, long height) {
        super(OpenClException.create("clCreateImage(" + width + " x " + height + ", " + format + ")", code -> {
            cl_image_desc shape = new cl_image_desc();
            shape.image_type = CL.CL_MEM_OBJECT_IMAGE2D;
            shape.image_width = width;
            shape.image_height = height;
            return CL.clCreateImage(context.id, access.flags, format.toJocl(), shape, null, code);
        }));
        this.width = width;
        this.height = height;
        this.format = format;
    }

    public long width() {
        return width;
    }

    public long height() {
        return height;
    }

    long pixelBytes() {
        return format.pixelBytes();
    }
}
