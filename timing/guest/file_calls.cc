// The system calls on files.
#include "system_calls.h"

#include <algorithm>
#include <cerrno>

#include "call_numbers.h"

namespace gfsim {
namespace {

// newlib passes on its own flags. It has no use for the bit that Linux calls O_CREAT.
uint64_t from_newlib(uint64_t flags) {
    if ((flags & Files::create) != 0)
        return flags;
    const auto moved = [&](uint64_t bit, uint64_t to) { return (flags & bit) != 0 ? to : 0; };
    return (flags & 3) | moved(0x8, Files::append) | moved(0x200, Files::create) |
           moved(0x400, Files::truncate) | moved(0x800, Files::exclusive);
}

int64_t error_only(int64_t result) {
    return std::min<int64_t>(result, 0);
}

} // namespace

SystemCalls::Answer SystemCalls::serve_files(uint64_t number) {
    switch (number) {
    case call::read:
    case call::write:
        return transfer(number == call::write, arguments[1], arguments[2]);
    case call::readv:
    case call::writev:
        return transfer_parts(number == call::writev);
    case call::pread:
    case call::pwrite: {
        const uint64_t offset = word_bytes == 8 ? arguments[3] : arguments[4] << 32 | arguments[3];
        return transfer_at(descriptor(), static_cast<int64_t>(offset), number == call::pwrite,
                           arguments[1], arguments[2]);
    }
    case call::openat:
        return files.open(path(1), is_newlib ? from_newlib(arguments[2]) : arguments[2]);
    case call::old_open:
        return files.open(path(0), from_newlib(arguments[1]));
    case call::close:
        return files.close(descriptor());
    case call::unlinkat:
    case call::old_unlink:
        return files.remove(path(number == call::unlinkat ? 1 : 0));
    case call::renameat2:
        return arguments[4] != 0 ? -EINVAL : files.rename(path(1), path(3));
    case call::lseek:
        return seek();
    case call::old_lseek:
        return word_bytes == 8 ? seek()
                               : files.seek(descriptor(),
                                            static_cast<int64_t>(arguments[2] << 32 | arguments[1]),
                                            arguments[3]);
    case call::dup:
        return files.duplicate(descriptor(), 0);
    case call::dup3:
        if (files.access_mode(descriptor()) < 0 || descriptor() == descriptor(1))
            return descriptor() == descriptor(1) ? -EINVAL : -EBADF;
        files.close(descriptor(1));
        return files.duplicate(descriptor(), descriptor(1));
    case call::fcntl:
        return control_file();
    case call::ioctl:
        return files.access_mode(descriptor()) < 0 ? -EBADF : -ENOTTY;
    case call::fsync:
    case call::fdatasync:
        return error_only(files.access_mode(descriptor()));
    case call::fstat:
        return store_status(files.size(descriptor()), arguments[1], false);
    case call::fstatat:
        return store_status(size_at(1), arguments[2], false);
    case call::statx:
        return store_status(size_at(1), arguments[4], true);
    case call::old_stat:
    case call::old_lstat:
        return store_status(files.size(path(0)), arguments[1], false);
    case call::faccessat:
    case call::faccessat2:
    case call::old_access:
        return error_only(files.size(path(number == call::old_access ? 0 : 1)));
    case call::readlinkat:
        // There are no links, and /proc/self/exe would let the folder change the cycle count.
        return files.size(path(1)) < 0 ? -ENOENT : -EINVAL;
    case call::getcwd:
        if (arguments[1] < 2)
            return -ERANGE;
        memory.store(arguments[0], 2, '/');
        return 2;
    default:
        return std::nullopt;
    }
}

int64_t SystemCalls::transfer(bool writes, uint64_t address, uint64_t size) {
    return writes ? files.write(descriptor(), memory.input(address, size), size)
                  : files.read(descriptor(), memory.output(address, size), size);
}

int64_t SystemCalls::transfer_parts(bool writes) {
    constexpr uint64_t max_parts = 1024;
    if (arguments[2] > max_parts)
        return -EINVAL;
    int64_t done = 0;
    for (uint64_t k = 0; k < arguments[2]; k++) {
        const uint64_t entry = arguments[1] + 2 * k * word_bytes;
        const int64_t part = transfer(writes, memory.load(entry, word_bytes),
                                      memory.load(entry + word_bytes, word_bytes));
        if (part < 0)
            return part;
        done += part;
    }
    return done;
}

int64_t SystemCalls::transfer_at(int64_t file, int64_t offset, bool writes, uint64_t address,
                                 uint64_t size) {
    const int64_t position = files.seek(file, 0, SEEK_CUR);
    if (const int64_t moved = files.seek(file, offset, SEEK_SET); moved < 0)
        return moved;
    const int64_t done = writes ? files.write(file, memory.input(address, size), size)
                                : files.read(file, memory.output(address, size), size);
    files.seek(file, position, SEEK_SET);
    return done;
}

int64_t SystemCalls::seek() {
    if (word_bytes == 8 || is_newlib || arguments[3] == 0)
        return files.seek(descriptor(), static_cast<int64_t>(hart.extended(arguments[1])),
                          arguments[2]);
    // Linux on RV32 has llseek, with the offset in two halves and the result in memory.
    const auto offset = static_cast<int64_t>(arguments[1] << 32 | arguments[2]);
    const int64_t position = files.seek(descriptor(), offset, arguments[4]);
    if (position >= 0)
        memory.store(arguments[3], 8, position);
    return error_only(position);
}

int64_t SystemCalls::control_file() {
    enum Command : uint16_t { copy, get_own_flags, set_own_flags, get_flags, copy_for_self = 1030 };
    const int64_t mode = files.access_mode(descriptor());
    switch (arguments[1]) {
    case copy:
    case copy_for_self:
        return files.duplicate(descriptor(), descriptor(2));
    case get_own_flags:
    case set_own_flags:
        return error_only(mode);
    case get_flags:
        return mode;
    default:
        return mode < 0 ? mode : -EINVAL;
    }
}

// An empty name stands for the descriptor before it.
int64_t SystemCalls::size_at(uint64_t name) const {
    return path(name).empty() ? files.size(descriptor()) : files.size(path(name));
}

// The console is a pipe, and all else a plain file from the start of time.
int64_t SystemCalls::store_status(int64_t size, uint64_t address, bool extended) {
    const bool is_pipe = size == -ESPIPE;
    if (size < 0 && !is_pipe)
        return size;
    // Offsets into struct stat and struct statx.
    struct Fields {
        unsigned all, mode, links, size, block_size, blocks;
    };
    const Fields at = extended ? Fields{256, 28, 16, 40, 4, 48} : Fields{128, 16, 20, 48, 56, 64};
    const uint64_t bytes = is_pipe ? 0 : size;
    memory.clear(address, at.all);
    constexpr uint64_t basic_fields = 0x7ff;
    memory.store(address, 4, extended ? basic_fields : 0);
    memory.store(address + at.mode, 2, is_pipe ? 0010600 : 0100600);
    memory.store(address + at.links, 4, 1);
    memory.store(address + at.size, 8, bytes);
    memory.store(address + at.block_size, 4, Memory::page);
    memory.store(address + at.blocks, 8, (bytes + 511) / 512);
    return 0;
}

} // namespace gfsim
