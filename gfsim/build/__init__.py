"""Toolchains, compiling, ELF files, and what a build depends on."""
