"""GHASH as NIST SP 800-38D defines it, where a block's first bit is the coefficient of x^0."""


def ghash(key: bytes, associated_data: bytes) -> bytes:
    # For each byte of a block, the product of each of its values with the key.
    tables, multiple = [], int.from_bytes(key)
    for _ in range(16):
        table = [0]
        for _ in range(8):
            table = [entry for known in table for entry in (known, known ^ multiple)]
            multiple = multiple >> 1 ^ (0xE1 << 120 if multiple & 1 else 0)
        tables.append(table)

    size = len(associated_data)
    padded = associated_data + bytes(-size % 16) + (8 * size).to_bytes(8) + bytes(8)
    state = 0
    for start in range(0, len(padded), 16):
        block, state = (state ^ int.from_bytes(padded[start : start + 16])).to_bytes(16), 0
        for table, byte in zip(tables, block, strict=True):
            state ^= table[byte]
    return state.to_bytes(16)
