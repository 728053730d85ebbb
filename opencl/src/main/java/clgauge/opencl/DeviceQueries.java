package clgauge.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** Asks a driver for everything in {@link DeviceInfo}. */
final class DeviceQueries {
    // JOCL has no constants for these queries.
    private static final int UUID_KHR = 0x106A;
    private static final int OPENCL_C_ALL_VERSIONS = 0x1066;
    private static final int OPENCL_C_FEATURES = 0x106F;
    private static final int PCI_BUS_INFO_KHR = 0x410F;
    private static final int PCI_BUS_ID_NV = 0x4008;
    private static final int PCI_SLOT_ID_NV = 0x4009;
    private static final int PCI_DOMAIN_ID_NV = 0x400A;
    private static final int TOPOLOGY_AMD = 0x4037;
    private static final int NAME_VERSION_BYTES = 4 + 64;

    private DeviceQueries() {}

    static DeviceInfo.Platform platform(cl_platform_id id) {
        Query query = new Query(
                "clGetPlatformInfo",
                (name, size, value, returned) -> CL.clGetPlatformInfo(id, name, size, value, returned));
        return new DeviceInfo.Platform(
                query.text(CL.CL_PLATFORM_NAME, "CL_PLATFORM_NAME"),
                query.text(CL.CL_PLATFORM_VENDOR, "CL_PLATFORM_VENDOR"),
                query.text(CL.CL_PLATFORM_VERSION, "CL_PLATFORM_VERSION"),
                query.words(CL.CL_PLATFORM_EXTENSIONS, "CL_PLATFORM_EXTENSIONS"));
    }

    static Query of(cl_device_id id) {
        return new Query(
                "clGetDeviceInfo",
                (name, size, value, returned) -> CL.clGetDeviceInfo(id, name, size, value, returned));
    }

    static DeviceInfo device(String position, cl_platform_id platform, cl_device_id id) {
        Query query = of(id);
        List<String> extensions = query.words(CL.CL_DEVICE_EXTENSIONS, "CL_DEVICE_EXTENSIONS");
        long typeBits = query.number(CL.CL_DEVICE_TYPE, "CL_DEVICE_TYPE");
        // A simulator may claim every type at once; it runs on the CPU.
        DeviceInfo.Type type = (typeBits & CL.CL_DEVICE_TYPE_CPU) != 0
                ? DeviceInfo.Type.CPU
                : (typeBits & CL.CL_DEVICE_TYPE_GPU) != 0 ? DeviceInfo.Type.GPU : DeviceInfo.Type.OTHER;
        return new DeviceInfo(
                position,
                name(query, extensions),
                query.text(CL.CL_DEVICE_VENDOR, "CL_DEVICE_VENDOR"),
                type,
                query.text(CL.CL_DEVICE_VERSION, "CL_DEVICE_VERSION"),
                query.text(CL.CL_DEVICE_OPENCL_C_VERSION, "CL_DEVICE_OPENCL_C_VERSION"),
                query.text(CL.CL_DRIVER_VERSION, "CL_DRIVER_VERSION"),
                platform(platform),
                extensions.contains("cl_khr_device_uuid") ? uuid(query) : null,
                pciAddress(query, extensions),
                limits(query, type),
                extensions,
                query.optional(OPENCL_C_FEATURES).map(DeviceQueries::names).orElse(List.of()),
                query.optional(OPENCL_C_ALL_VERSIONS)
                        .map(DeviceQueries::versions)
                        .orElse(List.of()));
    }

    /** The driver's own name follows the board's, since it tells apart boards that all call themselves "Radeon Graphics". */
    private static String name(Query query, List<String> extensions) {
        String name = query.text(CL.CL_DEVICE_NAME, "CL_DEVICE_NAME");
        return Optional.of(Driver.BOARD_NAME_AMD)
                .filter(parameter -> extensions.contains("cl_amd_device_attribute_query")
                        && query.optional(parameter).isPresent())
                .map(parameter -> query.text(parameter, "CL_DEVICE_BOARD_NAME_AMD"))
                .filter(board -> !board.isEmpty() && !board.equals(name))
                .map(board -> board + " (" + name + ")")
                .orElse(name);
    }

    /** A version has ten bits for its major number, ten for its minor, and twelve for its patch. */
    private static List<String> versions(ByteBuffer versioned) {
        return IntStream.range(0, versioned.limit() / NAME_VERSION_BYTES)
                .map(index -> versioned.getInt(index * NAME_VERSION_BYTES))
                .mapToObj(version -> (version >>> 22) + "." + (version >>> 12 & 0x3FF))
                .toList();
    }

    private static DeviceInfo.Limits limits(Query query, DeviceInfo.Type type) {
        boolean images = query.number(CL.CL_DEVICE_IMAGE_SUPPORT, "CL_DEVICE_IMAGE_SUPPORT") != 0;
        LongBuffer itemSizes = query.bytes(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES, "CL_DEVICE_MAX_WORK_ITEM_SIZES")
                .asLongBuffer();
        return new DeviceInfo.Limits(
                query.number(CL.CL_DEVICE_MAX_COMPUTE_UNITS, "CL_DEVICE_MAX_COMPUTE_UNITS"),
                query.number(CL.CL_DEVICE_MAX_CLOCK_FREQUENCY, "CL_DEVICE_MAX_CLOCK_FREQUENCY"),
                query.number(CL.CL_DEVICE_GLOBAL_MEM_SIZE, "CL_DEVICE_GLOBAL_MEM_SIZE"),
                query.number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE, "CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
                query.number(CL.CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE"),
                query.number(CL.CL_DEVICE_LOCAL_MEM_SIZE, "CL_DEVICE_LOCAL_MEM_SIZE"),
                query.number(CL.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"),
                type == DeviceInfo.Type.CPU || hasUnifiedMemory(query),
                query.number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE, "CL_DEVICE_MAX_WORK_GROUP_SIZE"),
                IntStream.range(0, itemSizes.remaining())
                        .mapToObj(itemSizes::get)
                        .toList(),
                query.number(CL.CL_DEVICE_MAX_PARAMETER_SIZE, "CL_DEVICE_MAX_PARAMETER_SIZE"),
                query.number(CL.CL_DEVICE_ADDRESS_BITS, "CL_DEVICE_ADDRESS_BITS"),
                images ? query.number(CL.CL_DEVICE_IMAGE2D_MAX_WIDTH, "CL_DEVICE_IMAGE2D_MAX_WIDTH") : 0,
                images ? query.number(CL.CL_DEVICE_IMAGE2D_MAX_HEIGHT, "CL_DEVICE_IMAGE2D_MAX_HEIGHT") : 0,
                images ? query.number(CL.CL_DEVICE_MAX_READ_IMAGE_ARGS, "CL_DEVICE_MAX_READ_IMAGE_ARGS") : 0,
                images ? query.number(CL.CL_DEVICE_MAX_WRITE_IMAGE_ARGS, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS") : 0);
    }

    @SuppressWarnings("deprecation") // OpenCL 2.0 deprecated the query and gave it no successor.
    private static boolean hasUnifiedMemory(Query query) {
        return query.optional(CL.CL_DEVICE_HOST_UNIFIED_MEMORY)
                .map(flag -> flag.getInt() != 0)
                .orElse(false);
    }

    private static List<String> names(ByteBuffer versioned) {
        List<String> names = new ArrayList<>();
        for (int at = 0; at + NAME_VERSION_BYTES <= versioned.limit(); at += NAME_VERSION_BYTES) {
            names.add(UTF_8.decode(versioned.slice(at + 4, 64)).toString().replaceAll("(?s)\0.*", ""));
        }
        return names;
    }

    private static @Nullable String uuid(Query query) {
        return query.optional(UUID_KHR)
                .filter(bytes -> bytes.remaining() == 16)
                .map(bytes -> new UUID(bytes.order(ByteOrder.BIG_ENDIAN).getLong(0), bytes.getLong(8)))
                .filter(uuid -> !uuid.equals(new UUID(0, 0)))
                .map(UUID::toString)
                .orElse(null);
    }

    private static @Nullable String pciAddress(Query query, List<String> extensions) {
        if (extensions.contains("cl_khr_pci_bus_info")) {
            return query.optional(PCI_BUS_INFO_KHR)
                    .map(info -> address(info.getInt(0), info.getInt(4), info.getInt(8), info.getInt(12)))
                    .orElse(null);
        } else if (extensions.contains("cl_nv_device_attribute_query")) {
            int domain =
                    query.optional(PCI_DOMAIN_ID_NV).map(ByteBuffer::getInt).orElse(0);
            int slot = query.optional(PCI_SLOT_ID_NV).map(ByteBuffer::getInt).orElse(0);
            return query.optional(PCI_BUS_ID_NV)
                    .map(bus -> address(domain, bus.getInt(), slot >> 3, slot & 7))
                    .orElse(null);
        } else if (extensions.contains("cl_amd_device_attribute_query")) {
            return query.optional(TOPOLOGY_AMD)
                    .filter(topology -> topology.remaining() >= 24)
                    .map(topology -> address(0, topology.get(21) & 0xFF, topology.get(22), topology.get(23)))
                    .orElse(null);
        }
        return null;
    }

    private static String address(int domain, int bus, int device, int function) {
        return String.format(Locale.ROOT, "%04x:%02x:%02x.%x", domain, bus, device, function);
    }
}
