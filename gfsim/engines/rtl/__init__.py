"""The rtl engine: a real core under Verilator."""
