"""HQC, GHASH and CRC-32: binary polynomials with no curve, on the field's word products."""
