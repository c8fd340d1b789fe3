// Short blocks, many calls, and branches that follow random data.
#include <stddef.h>

#include "simulator_start.h"

enum { KEYS = 2000, TEXT = 8000 };

typedef struct node {
    uint32_t key;
    struct node *left, *right;
} node;

static uint32_t keys[KEYS];
static node nodes[KEYS];
static char text[TEXT];

static uint32_t draw(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

static void sort(uint32_t *items, int count) {
    if (count < 2)
        return;
    const uint32_t pivot = items[count / 2];
    int low = 0, high = count - 1;
    while (low <= high) {
        while (items[low] < pivot)
            low++;
        while (items[high] > pivot)
            high--;
        if (low <= high) {
            const uint32_t held = items[low];
            items[low++] = items[high];
            items[high--] = held;
        }
    }
    sort(items, high + 1);
    sort(items + low, count - low);
}

__attribute__((noinline)) static node **place_of(node **root, uint32_t key) {
    while (*root != NULL && (*root)->key != key)
        root = key < (*root)->key ? &(*root)->left : &(*root)->right;
    return root;
}

static bool sorts_and_finds(void) {
    node *root = NULL;
    for (int i = 0; i < KEYS; i++) {
        keys[i] = draw();
        node **const place = place_of(&root, keys[i]);
        if (*place == NULL) {
            nodes[i] = (node){keys[i], NULL, NULL};
            *place = &nodes[i];
        }
    }
    sort(keys, KEYS);
    for (int i = 1; i < KEYS; i++) {
        if (keys[i - 1] > keys[i] || *place_of(&root, keys[i]) == NULL)
            return false;
    }
    return true;
}

enum kind { LETTER, DIGIT, SPACE, OTHER };

__attribute__((noinline)) static enum kind kind_of(char c) {
    if (c >= 'a' && c <= 'z')
        return LETTER;
    if (c >= '0' && c <= '9')
        return DIGIT;
    return c == ' ' ? SPACE : OTHER;
}

static bool scans(void) {
    for (int i = 0; i < TEXT; i++)
        text[i] = "etaoinshr012  (;"[draw() >> 20];
    int tokens = 0;
    for (int i = 0; i < TEXT;) {
        const enum kind first = kind_of(text[i++]);
        while (first != OTHER && i < TEXT && kind_of(text[i]) == first)
            i++;
        tokens += first != SPACE;
    }
    return tokens > TEXT / 4 && tokens < TEXT;
}

int main(void) {
    bool ok = true;
    for (int round = 0; round < ROUNDS; round++)
        ok = ok && sorts_and_finds() && scans();
    return finish(ok);
}
