/* The yardstick: the classic bit-mask count of N-queens, halved by the mirror symmetry. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t every_rank;

static uint64_t completions(uint32_t ranks, uint32_t up, uint32_t down) {
    if (ranks == every_rank) return 1;
    uint64_t found = 0;
    uint32_t choices = every_rank & ~(ranks | up | down);
    while (choices) {
        uint32_t queen = choices & (0u - choices);
        choices ^= queen;
        found += completions(ranks | queen, (up | queen) << 1, (down | queen) >> 1);
    }
    return found;
}

int main(int count, char **words) {
    int n = count > 1 ? atoi(words[1]) : 8;
    uint64_t found = 0;
    every_rank = (uint32_t)((UINT64_C(1) << n) - 1);
    for (int rank = 0; rank < (n + 1) / 2; rank++) {
        uint32_t queen = UINT32_C(1) << rank;
        uint64_t below = completions(queen, queen << 1, queen >> 1);
        found += rank == n - 1 - rank ? below : 2 * below;
    }
    printf("%llu\n", (unsigned long long)found);
    return 0;
}
