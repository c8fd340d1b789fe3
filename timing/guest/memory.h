// The guest's memory, as gfsim/engines/builtin/layout.py lays it out.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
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
    static constexpr uint64_t page = 4096;
    static constexpr uint64_t most_bytes = uint64_t{1} << 32;

    explicit Memory(const Settings &program);

    // Every address is below this, which is at most `most_bytes`.
    [[nodiscard]] uint64_t end() const { return limit; }

    // Null where nothing is mapped.
    [[nodiscard]] char *at(uint64_t address) const {
        return address < limit && mapped[address / page] != 0 ? &bytes[address] : nullptr;
    }

    // For shortcuts: address 0, and a flag for each page of `most_bytes` that is set if it is
    // mapped.
    [[nodiscard]] char *origin() const { return &bytes[0]; }
    [[nodiscard]] const uint8_t *mapped_pages() const { return &mapped[0]; }

    [[nodiscard]] bool readable(uint64_t address, uint64_t size) const;
    [[nodiscard]] bool is_code(uint64_t address, uint64_t size = 1) const;
    [[nodiscard]] bool is_read_only(uint64_t address, uint64_t size) const;
    // From the first byte that can be executed to the last.
    [[nodiscard]] uint64_t code_span() const;
    // No address from here up is read-only.
    [[nodiscard]] uint64_t writable_from() const;

    // These take the pointers of a call to the host. Linux would answer a wild one with EFAULT,
    // which a measured program would most likely ignore, so here it is a Fault.
    [[nodiscard]] const char *input(uint64_t address, uint64_t size) const;
    [[nodiscard]] char *output(uint64_t address, uint64_t size);
    [[nodiscard]] std::string text(uint64_t address) const;
    [[nodiscard]] uint64_t load(uint64_t address, unsigned size) const;
    void store(uint64_t address, unsigned size, uint64_t value);
    void clear(uint64_t address, uint64_t size) { std::memset(output(address, size), 0, size); }

    // Lay out argc, argv, an empty environment and the auxiliary vector. Returns sp.
    uint64_t push_arguments(const std::vector<std::string> &arguments, unsigned word_bytes);

    // As Linux's brk: returns the new end of the heap, or the old one if it cannot move there.
    uint64_t move_break(uint64_t wanted);
    // Fresh pages for mmap, unless its area has no such room.
    std::optional<uint64_t> allocate(uint64_t size);
    // Both refuse pages outside that area.
    bool allocate_at(uint64_t address, uint64_t size);
    bool release(uint64_t address, uint64_t size);

  private:
    static uint64_t round_up(uint64_t address) { return (address + page - 1) & ~(page - 1); }

    void load_segments(const Settings &program);
    void map(Range range, bool present);

    uint64_t limit;
    SparseArray<char> bytes;
    SparseArray<uint8_t> mapped;
    std::vector<Range> code;
    std::vector<Range> read_only;
    Range heap;
    uint64_t heap_end;
    Range mappings;
    uint64_t stack_top;
    std::vector<uint64_t> auxiliary;
};

} // namespace gfsim
