/* Two-player Euronimoes under the standard rules. A column is a set of words, with bit y for row y. */
#include "harness.h"

enum { NUMBERS = 7, TILES = 28, HAND = 3, SLOTS = 5, MAX_CHIPS = 4, BOMB = 3, TURNS = 26 };
enum { SIZE = 64, MIDDLE = 32, PILE = -1, NOTHING_YET = 100 };

typedef struct {
    Bits occupied, rising, falling, beside_layout;
    Bits carries[2];              /* [vertical]: first cells of pairs that can carry a tile */
    Bits shows[NUMBERS + 2];      /* [n + 1]: cells with the number n */
    Bits takes[NUMBERS];          /* [n]: empty cells that can take n */
    Bits stands[2][NUMBERS];      /* [rising][n]: rows at which an upright tile can have n on top */
    uint8_t level[SIZE], top_tile[SIZE];
} Column;

typedef struct {
    int left, right, laid, points, chips, held;
    uint8_t hand[HAND + 1]; /* a tile is 8 low + high */
    Column columns[SIZE];
} Seat;

INLINE void find_openings(Column *column) {
    Bits empty = ~column->occupied, suits_above[2][NUMBERS], suits_below[2][NUMBERS];
    for (int n = 0; n < NUMBERS; n++) {
        Bits lower = column->shows[n], higher = column->shows[n + 2];
        suits_above[1][n] = empty & (empty | (lower & ~column->falling)) << 1;
        suits_below[1][n] = empty & (empty | (higher & ~column->falling)) >> 1;
        suits_above[0][n] = empty & (empty | (higher & ~column->rising)) << 1;
        suits_below[0][n] = empty & (empty | (lower & ~column->rising)) >> 1;
        column->takes[n] = (suits_above[0][n] & suits_below[0][n]) | (suits_above[1][n] & suits_below[1][n]);
    }
    for (int n = 1; n < NUMBERS; n++) {
        column->stands[1][n - 1] = suits_above[1][n - 1] & suits_below[1][n] >> 1;
        column->stands[0][n] = suits_above[0][n] & suits_below[0][n - 1] >> 1;
    }
}

/* What it costs to fill `cells` rows from y on with the numbers from `low` up. */
INLINE int run_cost(const Column *column, int y, int cells, int low) {
    Bits neighbours = (1ull | 2ull << cells) << (y - 1), empty = ~column->occupied;
    int length = cells + __builtin_clzll(empty << (SIZE - y)) + lowest_bit(empty >> (y + cells));
    bool joins_lower = column->shows[low] & neighbours, joins_higher = column->shows[low + cells + 1] & neighbours;
    return low * !joins_lower - (low + cells) * joins_higher - BOMB * (length == NUMBERS);
}

INLINE int cost(const Column *column, int y, int a, int b, bool vertical) {
    if (column->occupied >> y & 1) return -1 - column->level[y];
    return vertical ? run_cost(column, y, 2, a < b ? a : b) : run_cost(column, y, 1, a) + run_cost(column + 1, y, 1, b);
}

INLINE void allow_if_best(Choices *choices, int *best, int points, Bits rows, int label) {
    if (points > *best) return;
    if (points < *best) forget(choices);
    *best = points;
    allow(choices, rows, label);
}

/* With `best`, only the placements that cost no more than it are kept. */
INLINE void list_one_way(const Seat *seat, int a, int b, bool vertical, Choices *choices, int *best) {
    for (int x = seat->left - 2 + vertical; x <= seat->right + 1; x++) {
        const Column *first = &seat->columns[x], *second = first + !vertical;
        Bits room = vertical ? first->stands[a < b][a] : first->takes[a] & second->takes[b];
        Bits touching = first->beside_layout | second->beside_layout >> vertical;
        Bits ground = room & (seat->laid ? touching : (Bits)(x == MIDDLE) << MIDDLE);
        Bits on_top = first->carries[vertical] & first->shows[a + 1] & second->shows[b + 1] >> vertical;
        int label = x << 7 | vertical << 6 | a << 3 | b;
        if (!best) {
            allow(choices, ground | on_top, label);
            continue;
        }
        Bits filled = first->occupied | second->occupied, fresh = ground & ~(filled << 1 | filled >> (1 + vertical));
        if (fresh) allow_if_best(choices, best, vertical ? (a < b ? a : b) : a + b, fresh, label);
        for (Bits rows = (ground ^ fresh) | on_top; rows; rows &= rows - 1) {
            int y = lowest_bit(rows);
            allow_if_best(choices, best, cost(first, y, a, b, vertical), 1ull << y, label);
        }
    }
}

/* With one set no two tiles are alike, so only consecutive numbers ever lie down a column. */
INLINE void list_tile(const Seat *seat, int tile, Choices *choices, int *best) {
    int low = tile >> 3, high = tile & 7;
    list_one_way(seat, low, high, false, choices, best);
    if (low != high) list_one_way(seat, high, low, false, choices, best);
    if (high == low + 1) {
        list_one_way(seat, low, high, true, choices, best);
        list_one_way(seat, high, low, true, choices, best);
    }
}

INLINE void note_pair(Column *first, int y, bool vertical) {
    const Column *second = first + !vertical;
    bool flat = (first->level[y] == second->level[y + vertical]) & (first->level[y] > 0);
    Bits carries = flat & (first->top_tile[y] != second->top_tile[y + vertical]);
    first->carries[vertical] = (first->carries[vertical] & ~(1ull << y)) | carries << y;
}

INLINE void cover(Seat *seat, int x, int y, int number) {
    Column *column = &seat->columns[x];
    Bits cell = 1ull << y, lower = column->shows[number], higher = column->shows[number + 2];
    Bits rising = (lower & cell >> 1) | (higher & cell << 1), falling = (higher & cell >> 1) | (lower & cell << 1);
    column->rising |= rising ? rising | cell : 0;
    column->falling |= falling ? falling | cell : 0;
    column->occupied |= cell;
    column->shows[number + 1] |= cell;
    column->level[y]++;
    column->top_tile[y] = seat->laid;
    column->beside_layout |= cell >> 1 | cell << 1;
    (column - 1)->beside_layout |= cell;
    (column + 1)->beside_layout |= cell;
    for (int back = 0; back < 2; back++) {
        note_pair(column - back, y, false);
        note_pair(column, y - back, true);
    }
}

INLINE void lay_one(Seat *seat, const Choices *choices) {
    int y, label = pick(choices, &y);
    int x = label >> 7, vertical = label >> 6 & 1, a = label >> 3 & 7, b = label & 7, last_x = x + !vertical;
    seat->points += cost(&seat->columns[x], y, a, b, vertical);
    seat->laid++;
    cover(seat, x, y, a);
    cover(seat, last_x, y + vertical, b);
    for (int each = x; each <= last_x; each++) find_openings(&seat->columns[each]);
    seat->left = x < seat->left ? x : seat->left;
    seat->right = last_x > seat->right ? last_x : seat->right;
    int tile = a < b ? 8 * a + b : 8 * b + a, last = seat->hand[--seat->held];
    for (int slot = 0; slot < HAND; slot++) seat->hand[slot] = seat->hand[slot] == tile ? last : seat->hand[slot];
}

/* The pile and the first slot both pay a chip, and each later slot costs one more. */
INLINE int chips_after(const Seat *seat, int take) {
    int chips = seat->chips + 1 - (take == PILE ? 0 : take);
    return chips < MAX_CHIPS ? chips : MAX_CHIPS;
}

INLINE int best_take(const Seat *seat, const uint8_t *market, int first, int stop, int best_in_hand) {
    static Choices unused;
    int lowest = NOTHING_YET, tied[SLOTS + 1], ties = 0;
    for (int take = first; take < stop; take++) {
        int best = best_in_hand;
        forget(&unused);
        if (take != PILE) list_tile(seat, market[take], &unused, &best);
        int value = best - chips_after(seat, take);
        if (value < lowest) lowest = value, ties = 0;
        if (value == lowest) tied[ties++] = take;
    }
    return tied[below(ties)];
}

INLINE void sit_down(Seat *seat, const uint8_t *hand) {
    static Column bare;
    if (!bare.takes[0]) find_openings(&bare);
    int first = seat->laid ? seat->left - 1 : 0, last = seat->laid ? seat->right + 1 : SIZE - 1;
    for (int x = first; x <= last; x++) seat->columns[x] = bare;
    seat->left = seat->right = MIDDLE;
    seat->laid = seat->points = 0;
    seat->chips = 2;
    seat->held = HAND;
    memcpy(seat->hand, hand, HAND);
}

INLINE int heaviest(const uint8_t *hand) {
    int most = 0;
    for (int slot = 0; slot < HAND; slot++) {
        int pips = hand[slot] / 8 + hand[slot] % 8;
        most = pips > most ? pips : most;
    }
    return most;
}

INLINE int play_game(bool greedy) {
    static Seat seats[2];
    static Choices choices;
    uint8_t deck[TILES], *market = deck + 2 * HAND;
    for (int high = 0, tile = 0; high < NUMBERS; high++)
        for (int low = 0; low <= high; low++) deck[tile++] = 8 * low + high;
    shuffle(deck, TILES);
    int starter = 2 * heaviest(deck + HAND) + below(2) > 2 * heaviest(deck);
    sit_down(&seats[0], deck + HAND * starter);
    sit_down(&seats[1], deck + HAND * !starter);
    int on_sale = SLOTS, drawn = 2 * HAND + SLOTS;
    for (int turn = 0; turn < TURNS; turn++) {
        Seat *seat = &seats[turn % 2];
        int lowest = NOTHING_YET, *best = greedy ? &lowest : NULL;
        forget(&choices);
        for (int slot = 0; slot < seat->held; slot++) list_tile(seat, seat->hand[slot], &choices, best);
        if (on_sale) {
            int first = drawn < TILES ? PILE : 0, stop = seat->chips + 2 < on_sale ? seat->chips + 2 : on_sale;
            int take = greedy ? best_take(seat, market, first, stop, lowest) : first + below(stop - first);
            int gap = take == PILE ? 0 : take, leaving = market[gap];
            for (int slot = 0; slot < SLOTS - 1; slot++) market[slot] = market[slot + (slot >= gap)];
            int tile = take == PILE ? deck[drawn++] : leaving;
            if (take == PILE) market[SLOTS - 1] = leaving;
            else if (drawn < TILES) market[SLOTS - 1] = deck[drawn++];
            else on_sale--;
            seat->chips = chips_after(seat, take);
            seat->hand[seat->held++] = tile;
            list_tile(seat, tile, &choices, best);
        }
        lay_one(seat, &choices);
    }
    return seats[0].points - seats[0].chips;
}
