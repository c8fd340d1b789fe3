// The types that state and `latency` have in an instruction's semantics.
#ifndef GFSIM_STATE_TYPES_H
#define GFSIM_STATE_TYPES_H

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace gfsim {

// Thrown where semantics ask for what cannot be done. The instruction is then illegal.
struct Misuse {
    const char *reason;
};

// Gives `Self`, which converts to `Value` and can be assigned one, the operators of a variable.
template <typename Self, typename Value> struct Variable {
    template <typename Other> Self &operator+=(Other other) { return self() = get() + other; }
    template <typename Other> Self &operator-=(Other other) { return self() = get() - other; }
    template <typename Other> Self &operator*=(Other other) { return self() = get() * other; }
    template <typename Other> Self &operator/=(Other other) { return self() = get() / other; }
    template <typename Other> Self &operator%=(Other other) { return self() = get() % other; }
    template <typename Other> Self &operator&=(Other other) { return self() = get() & other; }
    template <typename Other> Self &operator|=(Other other) { return self() = get() | other; }
    template <typename Other> Self &operator^=(Other other) { return self() = get() ^ other; }
    template <typename Other> Self &operator<<=(Other other) { return self() = get() << other; }
    template <typename Other> Self &operator>>=(Other other) { return self() = get() >> other; }
    Self &operator++() { return *this += 1; }
    Self &operator--() { return *this -= 1; }

    Value operator++(int) {
        const Value old = get();
        ++*this;
        return old;
    }

    Value operator--(int) {
        const Value old = get();
        --*this;
        return old;
    }

  private:
    Self &self() { return static_cast<Self &>(*this); }
    Value get() { return self(); }
};

template <unsigned bits>
using Holder = std::conditional_t<
    bits <= 8, uint8_t,
    std::conditional_t<bits <= 16, uint16_t,
                       std::conditional_t<bits <= 32, uint32_t,
                                          std::conditional_t<bits <= 64, uint64_t, __uint128_t>>>>;

// Narrower than its holder. Every assignment drops the bits beyond its own.
template <unsigned bits, typename Value = std::conditional_t<bits <= 64, uint64_t, __uint128_t>>
class Narrow : public Variable<Narrow<bits, Value>, Value> {
  public:
    Narrow &operator=(Value value) {
        held = value & ((Value{1} << bits) - 1);
        return *this;
    }

    operator Value() const { return held; }

  private:
    Holder<bits> held = 0;
};

template <unsigned bits>
using Unsigned = std::conditional_t<bits == 8 * sizeof(Holder<bits>), Holder<bits>, Narrow<bits>>;

template <typename Element, size_t count> struct Array {
    Element elements[count];

    Element &operator[](uint64_t index) { return elements[checked(index)]; }
    const Element &operator[](uint64_t index) const { return elements[checked(index)]; }
    Element *begin() { return elements; }
    Element *end() { return elements + count; }
    [[nodiscard]] const Element *begin() const { return elements; }
    [[nodiscard]] const Element *end() const { return elements + count; }

  private:
    static size_t checked(uint64_t index) {
        if (index >= count)
            throw Misuse{"its semantics went beyond the end of an array"};
        return index;
    }
};

class Latency : public Variable<Latency, int64_t> {
  public:
    Latency &operator=(int64_t value) {
        cycles = value;
        is_assigned = true;
        return *this;
    }

    operator int64_t() const { return cycles; }

    // 0 where it was never assigned. No result comes sooner than in the next cycle.
    [[nodiscard]] unsigned checked() const {
        if (cycles < 0 || cycles > 10000)
            throw Misuse{"its semantics assigned a latency outside 0 to 10000"};
        return cycles == 0 && is_assigned ? 1 : cycles;
    }

  private:
    int64_t cycles = 0;
    bool is_assigned = false;
};

} // namespace gfsim

#endif
