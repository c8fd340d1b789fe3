"""What the multipliers of isa-ext/rtl cost, and what each is worth."""
