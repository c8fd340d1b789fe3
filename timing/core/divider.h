// A divider that finds one bit a cycle, and may skip those that the operands rule out.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace gfsim {

// How a division reads its registers. No bits stands for any other instruction.
struct DivisionKind {
    unsigned bits = 0;
    bool is_signed = false;
};

struct Divider {
    enum class Skips : uint8_t { nothing, divisor, quotient };

    Skips skips = Skips::nothing;
    // 0 where a zero divisor is no special case.
    unsigned by_zero = 0;

    [[nodiscard]] bool varies() const { return skips != Skips::nothing || by_zero != 0; }

    // `longest` is the latency where nothing is skipped.
    [[nodiscard]] unsigned latency(unsigned longest, unsigned xlen, DivisionKind kind,
                                   uint64_t dividend, uint64_t divisor) const {
        const int divisor_bits = length(divisor, kind);
        if (divisor_bits == 0)
            return by_zero != 0 ? by_zero : longest;
        int saved = 0;
        if (skips == Skips::divisor)
            saved = divisor_bits;
        else if (skips == Skips::quotient)
            saved = int(xlen) - std::max(length(dividend, kind) - divisor_bits, -1);
        return std::max(int(longest) - saved, 1);
    }

  private:
    // A negative number has one bit for all its leading ones.
    static int length(uint64_t value, DivisionKind kind) {
        const unsigned unused = 64 - kind.bits;
        const uint64_t top = value << unused;
        const bool is_negative = kind.is_signed && static_cast<int64_t>(top) < 0;
        return int(std::bit_width((is_negative ? ~top : top) >> unused)) + int{is_negative};
    }
};

} // namespace gfsim
