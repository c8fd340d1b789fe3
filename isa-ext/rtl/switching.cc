// Runs a netlist a cycle at a time, and adds up the energy of the nets that change. Gates have no
// delay, so a net changes at most once in a cycle. gfsim/tools/hardware/switching.py is the other
// side: it sends the netlist and then each cycle's inputs, and gets each cycle's energy and
// outputs.
#include <bit>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

// A length, and then as many values.
template <typename Value> std::vector<Value> read_list() {
    size_t length = 0;
    std::cin >> length;
    std::vector<Value> values(length);
    for (Value &value : values)
        std::cin >> value;
    return values;
}

class Netlist {
  public:
    // Each gate comes after those that feed it.
    Netlist()
        : energies(read_list<double>()), tables(read_list<uint64_t>()),
          driven(read_list<uint32_t>()), values(energies.size()), readers(energies.size()),
          rows(tables.size()), stale(tables.size() / 64 + 1) {
        for (uint32_t gate = 0; gate < tables.size(); gate++) {
            uint32_t bit = 1;
            for (const uint32_t net : read_list<uint32_t>())
                readers[net].push_back({gate, std::exchange(bit, 2 * bit)});
            mark_stale(gate);
        }
        set(1, true);
        settle();
    }

    [[nodiscard]] bool get(uint32_t net) const { return values[net] != 0; }

    void set(uint32_t net, bool value) {
        if (get(net) == value)
            return;
        values[net] ^= 1;
        spent += energies[net];
        for (const Reader &reader : readers[net]) {
            rows[reader.gate] ^= reader.bit;
            mark_stale(reader.gate);
        }
    }

    // Returns the energy since the last call.
    double settle() {
        for (size_t word = 0; word < stale.size(); word++) {
            while (stale[word] != 0) {
                const size_t gate = 64 * word + std::countr_zero(stale[word]);
                stale[word] &= stale[word] - 1;
                set(driven[gate], (tables[gate] >> rows[gate] & 1) != 0);
            }
        }
        return std::exchange(spent, 0);
    }

  private:
    struct Reader {
        uint32_t gate;
        uint32_t bit;
    };

    void mark_stale(uint32_t gate) { stale[gate / 64] |= uint64_t{1} << gate % 64; }

    std::vector<double> energies;
    std::vector<uint64_t> tables;
    std::vector<uint32_t> driven;
    std::vector<uint8_t> values;
    std::vector<std::vector<Reader>> readers;
    // The row of its truth table that each gate's inputs choose.
    std::vector<uint32_t> rows;
    std::vector<uint64_t> stale;
    double spent = 0;
};

} // namespace

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    Netlist netlist;
    // No gate reads a register's next state, and its present state reaches only gates.
    const auto next_states = read_list<uint32_t>();
    const auto states = read_list<uint32_t>();
    const auto inputs = read_list<uint32_t>();
    const auto outputs = read_list<uint32_t>();
    for (std::string bits; std::cin >> bits;) {
        for (size_t place = 0; place < inputs.size(); place++)
            netlist.set(inputs[place], bits[place] == '1');
        const double energy = netlist.settle();
        bits.clear();
        for (const uint32_t net : outputs)
            bits += netlist.get(net) ? '1' : '0';
        std::cout << energy << ' ' << bits << '\n';
        for (size_t place = 0; place < states.size(); place++)
            netlist.set(states[place], netlist.get(next_states[place]));
    }
    return std::cout.flush() ? 0 : 1;
}
