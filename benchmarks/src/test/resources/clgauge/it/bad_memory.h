// The part of faults.c that makes memory go bad. It acts on the first large object that is alive and has the byte
// FAULT_OFFSET, at bit FAULT_BIT of that word, between the driver's commands.
static cl_mem first_large;
static double last_change;
static cl_ulong last_word;
static int last_aggressor, flipped_once;

// Reads or writes the 16 bytes around an offset, which in an image are one pixel.
static void access_cell(cl_command_queue queue, size_t offset, cl_ulong cell[2], int write) {
    cl_mem_object_type type;
    real->clGetMemObjectInfo(first_large, CL_MEM_TYPE, sizeof type, &type, NULL);
    size_t width = 1, region[] = {1, 1, 1};
    if (type != CL_MEM_OBJECT_BUFFER) {
        real->clGetImageInfo(first_large, CL_IMAGE_WIDTH, sizeof width, &width, NULL);
    }
    size_t origin[] = {offset / 16 % width, offset / 16 / width, 0};
    if (type == CL_MEM_OBJECT_BUFFER && write) {
        real->clEnqueueWriteBuffer(queue, first_large, CL_TRUE, offset / 16 * 16, 16, cell, 0, NULL, NULL);
    } else if (type == CL_MEM_OBJECT_BUFFER) {
        real->clEnqueueReadBuffer(queue, first_large, CL_TRUE, offset / 16 * 16, 16, cell, 0, NULL, NULL);
    } else if (write) {
        real->clEnqueueWriteImage(queue, first_large, CL_TRUE, origin, region, 0, 0, cell, 0, NULL, NULL);
    } else {
        real->clEnqueueReadImage(queue, first_large, CL_TRUE, origin, region, 0, 0, cell, 0, NULL, NULL);
    }
}

static cl_ulong get_word(cl_command_queue queue, size_t offset) {
    cl_ulong cell[2];
    access_cell(queue, offset, cell, 0);
    return cell[offset / 8 % 2];
}

static void put_word(cl_command_queue queue, size_t offset, cl_ulong word) {
    cl_ulong cell[2];
    access_cell(queue, offset, cell, 0);
    cell[offset / 8 % 2] = word;
    access_cell(queue, offset, cell, 1);
}

// Runs before each command that could read the object, so the fault has acted by the time that anything looks.
static void spoil_memory(cl_command_queue queue) {
    if (!first_large || !getenv("FAULT_OFFSET") || is("bad-read")) {
        return;
    }
    size_t offset = number("FAULT_OFFSET");
    cl_ulong bit = 1UL << number("FAULT_BIT"), found = get_word(queue, offset), word = found;
    int changed = word != last_word;
    if (is("stuck-0") || (is("fading") && !changed && seconds() - last_change > 2)) {
        word &= ~bit;
    } else if (is("stuck-1")) {
        word |= bit;
    } else if (is("coupled")) {
        // Raising the same bit at FAULT_AGGRESSOR raises this one too.
        cl_ulong aggressor = get_word(queue, number("FAULT_AGGRESSOR"));
        word |= (aggressor & bit) && !last_aggressor ? bit : 0;
        last_aggressor = (aggressor & bit) != 0;
    } else if (is("rare-flip") && changed && !flipped_once && seconds() - loaded > number("FAULT_SECONDS")) {
        word ^= bit;
        flipped_once = 1;
    } else if (is("stuck-line") || is("all-zeros")) {
        size_t size = size_of(first_large);
        cl_ulong* words = real->clEnqueueMapBuffer(queue, first_large, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, NULL);
        cl_ulong kept = is("all-zeros") ? 0 : ~bit;
        for (size_t i = 0; i < size / 8; i++) {
            words[i] &= kept;
        }
        real->clEnqueueUnmapMemObject(queue, first_large, words, 0, NULL, NULL);
    }
    if (word != found) {
        put_word(queue, offset, word);
    }
    last_change = changed ? seconds() : last_change;
    last_word = word;
}

// A kernel sees a wrong bit that the cell does not hold. This is called before the launch and after it.
static void toggle_bad_read(cl_command_queue queue, int after) {
    if (first_large && is("bad-read")) {
        cl_ulong word = get_word(queue, number("FAULT_OFFSET"));
        if (!after || word == last_word) {
            last_word = word ^ 1UL << number("FAULT_BIT");
            put_word(queue, number("FAULT_OFFSET"), last_word);
        }
    }
}

// Returns memory whose address bit FAULT_BIT does nothing: the pages on both sides of it are the same pages.
static void* with_dead_address_line(size_t size) {
    size_t span = 1UL << number("FAULT_BIT");
    int file = memfd_create("cells", 0);
    char* memory = mmap(NULL, size + span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (ftruncate(file, size + span) != 0) {
        abort();
    }
    for (size_t at = 0; at < size; at += span) {
        mmap(memory + at, span, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, at & ~span);
    }
    close(file);
    return memory;
}
