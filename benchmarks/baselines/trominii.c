/* Two-player Trominii under the standard rules.
 *
 * A board has a bit for each square, 16 y + x, and the cells N, E, S and W each have boards of their own.
 * A junction is the centre of a square, 16 y + x, or its NW corner, CORNERS + 16 y + x.
 */
#include "harness.h"

enum { NUMBERS = 6, WILD = 6, PIECES = 60, RACK = 5, TABLE = 15, SIDES = 4, WORDS = 4, CORNERS = 256 };
static const int TIPS[SIDES + 1] = {CORNERS, CORNERS + 1, CORNERS + 17, CORNERS + 16, CORNERS}; /* NW, NE, SE, SW */

typedef uint16_t Board __attribute__((vector_size(32)));
typedef Bits Words __attribute__((vector_size(32)));
typedef struct { uint16_t rows[48]; } Junctions;

typedef struct {
    Junctions used, refuses[WILD + 1]; /* refuses[n]: they show another number */
    uint8_t crowd[2 * CORNERS];        /* 1 + the numbered corners there, or 0 */
    Board free[SIDES];
} Table;

/* The squares whose junction at this offset is in the set. */
INLINE Board squares(const Junctions *set, int offset) {
    Board board;
    memcpy(&board, set->rows + offset / 16, sizeof board);
    return board >> offset % 16;
}

INLINE void join(Table *table, int junction, int number) {
    int row = junction / 16, bit = 1 << junction % 16;
    table->used.rows[row] |= bit;
    if (number == WILD) return;
    table->crowd[junction] += 1 + !table->crowd[junction];
    for (int other = 0; other < NUMBERS; other++) table->refuses[other].rows[row] |= other == number ? 0 : bit;
}

/* For a numbered piece. */
INLINE int points(const Table *table, const uint8_t *corners, int square, int side) {
    const uint8_t *crowd = table->crowd + square;
    return corners[0] * crowd[0] + corners[1] * crowd[TIPS[side]] + corners[2] * crowd[TIPS[side + 1]];
}

INLINE void list_piece(const Table *table, const Board *open, const uint8_t *corners, int slot, Choices *choices, int *best) {
    for (int side = 0; side < SIDES; side++) {
        Board clashes = squares(&table->refuses[corners[0]], 0) | squares(&table->refuses[corners[1]], TIPS[side]) |
                        squares(&table->refuses[corners[2]], TIPS[side + 1]);
        Words legal = (Words)(open[side] & ~clashes);
        for (int word = 0; word < WORDS; word++) {
            int label = slot << 4 | side << 2 | word;
            if (!best || corners[0] == WILD) {
                if (!best || *best == 0) allow(choices, legal[word], label);
                continue;
            }
            for (Bits left = legal[word]; left; left &= left - 1) {
                int score = points(table, corners, 64 * word + lowest_bit(left), side);
                if (score < *best) continue;
                if (score > *best) forget(choices);
                *best = score;
                allow(choices, left & -left, label);
            }
        }
    }
}

INLINE void fill_box(uint8_t box[][3]) {
    int piece = 0;
    for (int high = 0; high < NUMBERS; high++)
        for (int middle = 0; middle <= high; middle++)
            for (int low = 0; low <= middle; low++, piece++) {
                int numbers[3] = {low, middle, high};
                for (int role = 0; role < 3; role++) box[piece][role] = numbers[(role + low + middle + high) % 3];
            }
    memset(box[piece], WILD, 3 * (PIECES - piece));
}

INLINE int play_game(bool greedy) {
    static uint8_t box[PIECES][3];
    static Choices choices;
    static Table table;
    if (!box[PIECES - 1][0]) fill_box(box);
    uint8_t bag[PIECES];
    for (int piece = 0; piece < PIECES; piece++) bag[piece] = piece;
    shuffle(bag, PIECES);
    memset(&table, 0, sizeof table);
    for (int side = 0; side < SIDES; side++)
        for (int y = 0; y < TABLE; y++) table.free[side][y] = (1 << TABLE) - 1;
    int held[2] = {RACK, RACK}, scores[2] = {0, 0}, drawn = 2 * RACK, laid = 0;
    for (int seat = 0, passes = 0; laid < PIECES && passes < 2; seat = !seat) {
        uint8_t *rack = bag + RACK * seat;
        Board open[SIDES];
        for (int side = 0; side < SIDES; side++) {
            Board tips = squares(&table.used, TIPS[side]) | squares(&table.used, TIPS[side + 1]);
            open[side] = (squares(&table.used, 0) | tips) & table.free[side];
        }
        if (laid == 0) open[0][TABLE / 2] = 1 << TABLE / 2;
        int highest = 0;
        bool wild_listed = false;
        forget(&choices);
        for (int slot = 0; slot < held[seat]; slot++) {
            bool wild = box[rack[slot]][0] == WILD;
            if (!(wild && wild_listed)) list_piece(&table, open, box[rack[slot]], slot, &choices, greedy ? &highest : NULL);
            wild_listed |= wild;
        }
        passes = choices.moves ? 0 : passes + 1;
        if (passes) continue;
        int place, label = pick(&choices, &place);
        int slot = label >> 4, side = label >> 2 & 3, square = 64 * (label & 3) + place;
        const uint8_t *corners = box[rack[slot]];
        scores[seat] += corners[0] == WILD ? 0 : points(&table, corners, square, side);
        table.free[side][square / 16] &= ~(1 << square % 16);
        join(&table, square, corners[0]);
        join(&table, square + TIPS[side], corners[1]);
        join(&table, square + TIPS[side + 1], corners[2]);
        rack[slot] = drawn < PIECES ? bag[drawn++] : rack[--held[seat]];
        laid++;
    }
    return scores[0];
}
