#include "memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "../settings.h"
#include "fault.h"

namespace gfsim {
namespace {

std::vector<Range> read_ranges(const Settings &pairs) {
    std::vector<Range> ranges;
    for (const Settings &pair : pairs.list())
        ranges.push_back(read_range(pair));
    return ranges;
}

bool any_overlaps(const std::vector<Range> &ranges, uint64_t address, uint64_t size) {
    return std::any_of(ranges.begin(), ranges.end(),
                       [&](const Range &range) { return range.overlaps(address, size); });
}

[[noreturn]] void wild_pointer(uint64_t address) {
    throw Fault{"a system call was given a wild pointer, " + hex(address)};
}

} // namespace

Range read_range(const Settings &pair) {
    const std::vector<uint64_t> ends = pair.numbers();
    return {ends.at(0), ends.at(1)};
}

Memory::Memory(const Settings &program)
    : limit(program["address_space"].number()), bytes(limit), mapped(most_bytes / page),
      code(read_ranges(program["executable"])), read_only(read_ranges(program["read_only"])),
      heap(read_range(program["heap"])), heap_end(heap.start),
      mappings(read_range(program["mappings"])),
      stack_top(read_range(program["process_stack"]).end),
      auxiliary(program["auxiliary"].numbers()) {
    for (const Range &range : read_ranges(program["mapped"]))
        map(range, true);
    load_segments(program);
}

void Memory::load_segments(const Settings &program) {
    const std::string path = program["path"].bytes();
    const int file = open(path.c_str(), O_RDONLY);
    for (const Settings &part : program["contents"].list()) {
        const auto size = static_cast<ssize_t>(part["size"].number());
        const auto offset = static_cast<off_t>(part["offset"].number());
        if (pread(file, &bytes[part["address"].number()], size, offset) != size)
            host_failed("read", path);
    }
    close(file);
}

bool Memory::readable(uint64_t address, uint64_t size) const {
    if (address >= limit || size > limit - address)
        return size == 0;
    for (uint64_t next = address; next < address + size; next = round_up(next + 1)) {
        if (at(next) == nullptr)
            return false;
    }
    return true;
}

bool Memory::is_code(uint64_t address, uint64_t size) const {
    return any_overlaps(code, address, size);
}

bool Memory::is_read_only(uint64_t address, uint64_t size) const {
    return any_overlaps(read_only, address, size);
}

uint64_t Memory::code_span() const {
    return std::ranges::max(code, {}, &Range::end).end -
           std::ranges::min(code, {}, &Range::start).start;
}

uint64_t Memory::writable_from() const {
    return read_only.empty() ? 0 : std::ranges::max(read_only, {}, &Range::end).end;
}

const char *Memory::input(uint64_t address, uint64_t size) const {
    if (!readable(address, size))
        wild_pointer(address);
    return &bytes[size > 0 ? address : 0];
}

char *Memory::output(uint64_t address, uint64_t size) {
    if (size > 0 && (!readable(address, size) || is_read_only(address, size)))
        wild_pointer(address);
    return &bytes[size > 0 ? address : 0];
}

std::string Memory::text(uint64_t address) const {
    std::string found;
    for (; *input(address, 1) != '\0'; address++)
        found += bytes[address];
    return found;
}

uint64_t Memory::load(uint64_t address, unsigned size) const {
    uint64_t value = 0;
    std::memcpy(&value, input(address, size), size);
    return value;
}

void Memory::store(uint64_t address, unsigned size, uint64_t value) {
    std::memcpy(output(address, size), &value, size);
}

uint64_t Memory::push_arguments(const std::vector<std::string> &arguments, unsigned word_bytes) {
    uint64_t sp = stack_top;
    const auto push = [&](const std::string &text) {
        sp -= text.size() + 1;
        if (sp < stack_top - (1 << 20))
            throw std::runtime_error("the program's arguments exceed 1 MiB");
        std::memcpy(&bytes[sp], text.c_str(), text.size() + 1);
        return sp;
    };
    std::vector<uint64_t> words = {arguments.size()};
    for (const std::string &argument : arguments)
        words.push_back(push(argument));
    words.insert(words.end(), 2, 0);
    if (!auxiliary.empty()) {
        constexpr uint64_t at_random = 25;
        words.insert(words.end(), auxiliary.begin(), auxiliary.end());
        words.insert(words.end(), {at_random, push("the same each run")});
    }
    words.insert(words.end(), 2, 0);
    sp = (sp - words.size() * word_bytes) & ~uint64_t{15};
    for (size_t k = 0; k < words.size(); k++)
        store(sp + k * word_bytes, word_bytes, words[k]);
    return sp;
}

uint64_t Memory::move_break(uint64_t wanted) {
    if (wanted < heap.start || wanted > heap.end)
        return heap_end;
    if (wanted < heap_end) {
        std::memset(&bytes[wanted], 0, heap_end - wanted);
        map({round_up(wanted), round_up(heap_end)}, false);
    } else {
        map({round_up(heap_end), round_up(wanted)}, true);
    }
    return heap_end = wanted;
}

std::optional<uint64_t> Memory::allocate(uint64_t size) {
    uint64_t start = mappings.start;
    for (uint64_t next = start; next < mappings.end; next += page) {
        if (mapped[next / page] != 0) {
            start = next + page;
        } else if (next + page - start >= size) {
            map({start, next + page}, true);
            return start;
        }
    }
    return std::nullopt;
}

bool Memory::allocate_at(uint64_t address, uint64_t size) {
    if (!release(address, size))
        return false;
    map({address, address + size}, true);
    return true;
}

bool Memory::release(uint64_t address, uint64_t size) {
    if (address % page != 0 || address < mappings.start || address > mappings.end ||
        size > mappings.end - address)
        return false;
    std::memset(&bytes[address], 0, round_up(size));
    map({address, address + size}, false);
    return true;
}

void Memory::map(Range range, bool present) {
    for (uint64_t number = range.start / page; number * page < range.end; number++)
        mapped[number] = present;
}

} // namespace gfsim
