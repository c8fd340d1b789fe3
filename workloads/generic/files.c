#include "files.h"

#include <stdio.h>
#include <stdlib.h>

#include "generic/modular.h"
#include "generic/sha1.h"

domain_parameters domain;

static unsigned char read_byte(void) {
    int byte = fgetc(stdin);
    if (byte == EOF)
        exit(EXIT_FAILURE);
    return (unsigned char)byte;
}

static int read_count(void) {
    int high = read_byte();
    return high << 8 | read_byte();
}

static number *read_number(int bytes) {
    number *r = num_new();
    for (int i = 0; i < bytes; i++)
        num_append_byte(r, read_byte());
    return r;
}

number *read_element(void) {
    return read_number(domain.field_bytes);
}

number *read_scalar(void) {
    return read_number(domain.scalar_bytes);
}

ec_point read_point(void) {
    ec_point p;
    p.x = read_element();
    p.y = read_element();
    p.z = num_new();
    num_set_word(p.z, 1);
    return p;
}

void read_domain(void) {
    int count = read_count();
    int *exponents = allocate(count, sizeof *exponents);
    for (int i = 0; i < count; i++)
        exponents[i] = read_count();
    gf_init(exponents, count);
    domain.field_bytes = (field.degree + 7) / 8;
    domain.scalar_bytes = read_count();

    const number *a = read_element();
    const number *b = read_element();
    ec_init(a, b);
    domain.generator = read_point();
    domain.order = read_scalar();
    mod_init(domain.order);
}

void read_digest(unsigned char *digest) {
    sha1_context context;
    sha1_begin(&context);
    for (int byte = fgetc(stdin); byte != EOF; byte = fgetc(stdin))
        sha1_add_byte(&context, (uint8_t)byte);
    sha1_end(&context, digest);
}

number *scalar_from_digest(const unsigned char *digest) {
    int bytes = domain.scalar_bytes < SHA1_BYTES ? domain.scalar_bytes : SHA1_BYTES;
    int excess = 8 * bytes - num_bits(domain.order);
    number *r = num_new();
    for (int i = 0; i < bytes; i++)
        num_append_byte(r, digest[i]);
    if (excess > 0)
        num_shift_down(r, excess);
    mod_reduce(r, r);
    return r;
}

void print_number(const number *a, int bytes) {
    while (bytes-- > 0) {
        unsigned char byte = num_byte(a, bytes);
        putchar("0123456789abcdef"[byte >> 4]);
        putchar("0123456789abcdef"[byte & 15]);
    }
}

void print_point(const ec_point *p) {
    print_number(p->x, domain.field_bytes);
    print_number(p->y, domain.field_bytes);
}
