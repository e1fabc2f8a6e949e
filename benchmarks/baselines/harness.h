/* What the C baselines share: random numbers, and a main that times one strategy.
 *
 * A baseline is what a careful C programmer would write for one rule set: two players, the standard rules as
 * constants, bitboards for the legal moves, and each placement rated when it is needed.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define INLINE static inline __attribute__((always_inline))
#define count_bits __builtin_popcountll
#define lowest_bit __builtin_ctzll

typedef uint64_t Bits;

/* A number from 0 to limit - 1, from a 128-bit Lehmer generator. */
INLINE int below(int limit) {
    static unsigned __int128 position = 0x2545F4914F6CDD1D;
    position *= 0xDA942042E4DD58B5;
    return (position >> 96) * limit >> 32;
}

INLINE void shuffle(uint8_t *items, int count) {
    for (int last = 1; last < count; last++) {
        int other = below(last + 1), moved = items[last];
        items[last] = items[other];
        items[other] = moved;
    }
}

/* The moves to choose from, in bunches: a set of places, and a label that says what goes there. */
typedef struct {
    int bunches, moves;
    Bits places[1024];
    int label[1024];
} Choices;

INLINE void forget(Choices *choices) { choices->bunches = choices->moves = 0; }

INLINE void allow(Choices *choices, Bits places, int label) {
    choices->places[choices->bunches] = places;
    choices->label[choices->bunches] = label;
    choices->bunches += places != 0;
    choices->moves += count_bits(places);
}

/* Pick a move uniformly. Gives its label, and sets its place. */
INLINE int pick(const Choices *choices, int *place) {
    int skip = below(choices->moves), bunch = 0;
    while (skip >= count_bits(choices->places[bunch])) skip -= count_bits(choices->places[bunch++]);
    Bits places = choices->places[bunch];
    for (; skip; skip--) places &= places - 1;
    *place = lowest_bit(places);
    return choices->label[bunch];
}

/* Each baseline defines this. It plays one game, and gives seat 0's score. */
INLINE int play_game(bool greedy);

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("Give a strategy (random or greedy) and a number of games.\n", stderr);
        return 2;
    }
    bool greedy = strcmp(arguments[1], "greedy") == 0;
    long games = atol(arguments[2]), points = 0;
    struct timespec began, ended;
    clock_gettime(CLOCK_MONOTONIC, &began);
    for (long game = 0; game < games; game++) points += greedy ? play_game(true) : play_game(false);
    clock_gettime(CLOCK_MONOTONIC, &ended);
    double seconds = ended.tv_sec - began.tv_sec + (ended.tv_nsec - began.tv_nsec) * 1e-9;
    printf("{\"seconds\": %f, \"score\": %f}\n", seconds, (double)points / games);
}
