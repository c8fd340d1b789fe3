// The guest's memory: its segments, the heap below the break, and a stack.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../sparse_array.h"

namespace gfsim {

class Settings;

struct Range {
    uint64_t start;
    uint64_t end;

    [[nodiscard]] bool overlaps(uint64_t address, uint64_t size) const {
        return address < end && address + size > start;
    }
};

Range read_range(const Settings &pair);

class Memory {
  public:
    // Every address is below this. gfsim/build/elf.py keeps programs in its lower half.
    static constexpr uint64_t address_space = 1U << 29;
    static constexpr uint64_t page = 4096;
    static constexpr uint64_t stack_top = address_space - page;
    static constexpr Range stack = {stack_top - (8 << 20), stack_top};
    static constexpr uint64_t heap_limit = 128 << 20;

    explicit Memory(const Settings &program);

    // Null where nothing is mapped.
    [[nodiscard]] char *at(uint64_t address) const {
        return address < address_space && mapped[address / page] ? &bytes[address] : nullptr;
    }

    [[nodiscard]] bool readable(uint64_t address, uint64_t size) const;

    [[nodiscard]] bool writable(uint64_t address, uint64_t size) const {
        return readable(address, size) && !is_read_only(address, size);
    }

    [[nodiscard]] bool is_code(uint64_t address, uint64_t size = 1) const {
        return any_overlaps(code, address, size);
    }

    // From the first byte of code to the last.
    [[nodiscard]] uint64_t code_span() const;

    [[nodiscard]] bool is_read_only(uint64_t address, uint64_t size) const {
        return any_overlaps(read_only, address, size);
    }

    // No address from here up is read-only.
    [[nodiscard]] uint64_t writable_from() const { return read_only_end; }

    // As Linux's brk: returns the new end of the heap, or the old one if it cannot move there.
    uint64_t move_break(uint64_t wanted);

    // Lay out argc, argv, an empty environment and an empty auxiliary vector. Returns sp.
    uint64_t push_arguments(const std::vector<std::string> &arguments, unsigned word_bytes);

  private:
    static uint64_t round_up(uint64_t address) { return (address + page - 1) & ~(page - 1); }

    static bool any_overlaps(const std::vector<Range> &ranges, uint64_t address, uint64_t size);

    void map(Range range, bool present);

    SparseArray<char> bytes;
    std::vector<bool> mapped;
    std::vector<Range> code;
    std::vector<Range> read_only;
    uint64_t read_only_end = 0;
    Range heap = {0, 0};
};

} // namespace gfsim
