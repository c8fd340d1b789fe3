// A binary search tree, built and then walked: chains of pointers, and deep calls.
#include <stdio.h>

#include "gfsim_guest.h"
#include "random.h"

enum { COUNT = 160 };

struct node {
    uint32_t key;
    struct node *left, *right;
};

static struct node nodes[COUNT];

__attribute__((noinline)) static void insert(struct node **place, struct node *added) {
    while (*place != NULL)
        place = added->key < (*place)->key ? &(*place)->left : &(*place)->right;
    *place = added;
}

// NOLINTNEXTLINE(misc-no-recursion): the calls are what is measured.
__attribute__((noinline)) static uint32_t digest(const struct node *node, uint32_t depth) {
    if (node == NULL)
        return depth;
    const uint32_t left = digest(node->left, depth + 1);
    return (left ^ node->key) * digest(node->right, depth + 1) + depth;
}

int main(void) {
    for (int i = 0; i < COUNT; i++)
        nodes[i].key = next_random();
    struct node *root = NULL;
    gfsim_region_begin();
    for (int i = 0; i < COUNT; i++)
        insert(&root, &nodes[i]);
    const uint32_t result = digest(root, 0);
    gfsim_region_end();
    printf("%lx\n", (unsigned long)result);
    return 0;
}
