#include "memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "../settings.h"
#include "fault.h"

namespace gfsim {

Range read_range(const Settings &pair) {
    const std::vector<uint64_t> ends = pair.numbers();
    return {ends.at(0), ends.at(1)};
}

Memory::Memory(const Settings &program) : bytes(address_space), mapped(address_space / page) {
    const std::string path = program["path"].bytes();
    const int file = open(path.c_str(), O_RDONLY);
    for (const Settings &segment : program["segments"].list()) {
        const uint64_t address = segment["address"].number();
        const uint64_t end = address + segment["size"].number();
        const auto size = static_cast<ssize_t>(segment["file_size"].number());
        if (pread(file, &bytes[address], size, static_cast<off_t>(segment["offset"].number())) !=
            size)
            host_failed("read", path);
        map({address, end}, true);
        heap.start = heap.end = std::max(heap.end, round_up(end));
    }
    close(file);
    map(stack, true);
    for (const Settings &span : program["code"].list())
        code.push_back(read_range(span));
    read_only = code;
    for (const Settings &span : program["constants"].list())
        read_only.push_back(read_range(span));
    for (const Range &range : read_only)
        read_only_end = std::max(read_only_end, range.end);
}

bool Memory::readable(uint64_t address, uint64_t size) const {
    if (address >= address_space || size > address_space - address)
        return size == 0;
    for (uint64_t next = address; next < address + size; next = round_up(next + 1)) {
        if (at(next) == nullptr)
            return false;
    }
    return true;
}

uint64_t Memory::code_span() const {
    return std::ranges::max(code, {}, &Range::end).end -
           std::ranges::min(code, {}, &Range::start).start;
}

uint64_t Memory::move_break(uint64_t wanted) {
    if (wanted < heap.start || wanted > heap.start + heap_limit)
        return heap.end;
    if (wanted < heap.end) {
        std::memset(&bytes[wanted], 0, heap.end - wanted);
        map({round_up(wanted), round_up(heap.end)}, false);
    } else {
        map({round_up(heap.end), round_up(wanted)}, true);
    }
    return heap.end = wanted;
}

uint64_t Memory::push_arguments(const std::vector<std::string> &arguments, unsigned word_bytes) {
    uint64_t sp = stack_top;
    std::vector<uint64_t> words = {arguments.size()};
    for (const std::string &argument : arguments) {
        sp -= argument.size() + 1;
        if (sp < stack_top - (1 << 20))
            throw std::runtime_error("the program's arguments exceed 1 MiB");
        std::memcpy(&bytes[sp], argument.c_str(), argument.size() + 1);
        words.push_back(sp);
    }
    words.insert(words.end(), 4, 0);
    sp = (sp - words.size() * word_bytes) & ~uint64_t{15};
    for (size_t k = 0; k < words.size(); k++)
        std::memcpy(&bytes[sp + k * word_bytes], &words[k], word_bytes);
    return sp;
}

bool Memory::any_overlaps(const std::vector<Range> &ranges, uint64_t address, uint64_t size) {
    return std::any_of(ranges.begin(), ranges.end(),
                       [&](const Range &range) { return range.overlaps(address, size); });
}

void Memory::map(Range range, bool present) {
    for (uint64_t number = range.start / page; number * page < range.end; number++)
        mapped[number] = present;
}

} // namespace gfsim
