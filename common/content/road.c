// Following a road from the map's edge to the house, and finding where it goes wrong.
#include "common/content/road.h"

#include "common/base/number.h"
#include "common/base/text.h"

const char ROAD_DIGITS[ROADS_MAX + 1] = "1356789";

static const Cell STEPS[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

static const char *const FAULT_TEXTS[][2] = {
    [ROAD_FORKS] = {"forks at", "a road is one cell wide and never touches itself"},
    [ROAD_BREAKS] = {"breaks off at", "its cells must join side to side"},
    [ROAD_LOOPS] = {"runs in a loop through", "it must lead from the edge to the house"},
    [ROAD_MISSES_EDGE] = {"starts at", "that is not on the map's edge"},
    [ROAD_NEVER_ARRIVES] = {"ends at", "it never arrives at the house"},
    [ROAD_STRAYS] = {"has a stray piece at", "a second road needs a digit of its own"},
};

// A stretch of road without forks.
typedef struct {
    Cell head;
    Cell tail;
    int32_t length;
    bool is_loop;
    bool followed;
} Piece;

typedef struct {
    Grid grid;
    char digit;
    bool *seen;
    ARRAY(Piece) pieces;
    RoadFaults *faults;
    int fault_count;
} Tracer;

static Cell moved(Cell cell, Cell step) {
    return (Cell){cell.x + step.x, cell.y + step.y};
}

static bool holds(Grid grid, Cell cell, char digit) {
    return grid_digit(grid, cell) == digit;
}

static int count_beside(Grid grid, Cell cell, char digit) {
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        count += holds(grid, moved(cell, STEPS[i]), digit);
    }
    return count;
}

static int32_t distance_to_edge(Grid grid, Cell cell) {
    return min32(min32(cell.x, grid.width - 1 - cell.x), min32(cell.y, grid.height - 1 - cell.y));
}

static bool arrives(Grid grid, Cell cell) {
    return count_beside(grid, cell, DIGIT_HOUSE) > 0;
}

static void add_fault(Tracer *tracer, RoadFaultKind kind, Cell cell) {
    if (tracer->fault_count++ < ROAD_FAULTS_MAX) {
        ARRAY_PUSH(tracer->faults, (RoadFault){kind, tracer->digit, cell});
    }
}

static bool is_fork(const Tracer *tracer, Cell cell) {
    return holds(tracer->grid, cell, tracer->digit) &&
           count_beside(tracer->grid, cell, tracer->digit) > 2;
}

static void find_forks(Tracer *tracer) {
    for (int32_t i = 0; i < tracer->grid.width * tracer->grid.height; i++) {
        Cell cell = {i % tracer->grid.width, i / tracer->grid.width};
        // A thick stretch is one fault, not one for each of its cells.
        if (is_fork(tracer, cell) && !is_fork(tracer, (Cell){cell.x - 1, cell.y}) &&
            !is_fork(tracer, (Cell){cell.x, cell.y - 1}) &&
            !is_fork(tracer, (Cell){cell.x - 1, cell.y - 1}) &&
            !is_fork(tracer, (Cell){cell.x + 1, cell.y - 1})) {
            add_fault(tracer, ROAD_FORKS, cell);
        }
    }
}

// Marks `*cell` as seen and moves it to the next cell of the road, if there is one.
static bool advance(Tracer *tracer, Cell *cell) {
    int32_t width = tracer->grid.width;
    tracer->seen[cell->y * width + cell->x] = true;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        Cell next = moved(*cell, STEPS[i]);
        if (holds(tracer->grid, next, tracer->digit) && !tracer->seen[next.y * width + next.x]) {
            *cell = next;
            return true;
        }
    }
    return false;
}

// Once the pieces with ends have been seen, only loops are left.
static void find_pieces(Tracer *tracer, bool loops) {
    Grid grid = tracer->grid;
    for (int32_t i = 0; i < grid.width * grid.height; i++) {
        Cell cell = {i % grid.width, i / grid.width};
        if (grid.digits[i] == tracer->digit && !tracer->seen[i] &&
            (loops || count_beside(grid, cell, tracer->digit) < 2)) {
            Piece piece = {.head = cell, .tail = cell, .length = 1, .is_loop = loops};
            while (advance(tracer, &piece.tail)) {
                piece.length++;
            }
            ARRAY_PUSH(&tracer->pieces, piece);
        }
    }
}

// How well a piece would continue a road that has got to `from`, or begin one if that is NULL.
static int64_t fitness(Grid grid, Piece piece, const Cell *from) {
    if (from) {
        return -abs(piece.head.x - from->x) - abs(piece.head.y - from->y);
    }
    int64_t cells = (int64_t)grid.width * grid.height;
    int32_t to_edge = distance_to_edge(grid, piece.head);
    bool whole = to_edge == 0 && arrives(grid, piece.tail);
    bool backwards = arrives(grid, piece.head) && !arrives(grid, piece.tail);
    return ((whole - backwards) * cells - to_edge) * cells + piece.length;
}

// The fittest piece not yet followed, turned to run the right way; or NULL.
static Piece *follow_next(Tracer *tracer, const Cell *from) {
    Piece *best = NULL;
    ARRAY_EACH (piece, &tracer->pieces) {
        Piece turned = *piece;
        turned.head = piece->tail;
        turned.tail = piece->head;
        if (piece->followed || piece->is_loop) {
            continue;
        }
        if (fitness(tracer->grid, turned, from) > fitness(tracer->grid, *piece, from)) {
            *piece = turned;
        }
        if (!best || fitness(tracer->grid, *piece, from) > fitness(tracer->grid, *best, from)) {
            best = piece;
        }
    }
    if (best) {
        best->followed = true;
    }
    return best;
}

// Follows the road across its gaps, so that each gap is one fault.
static void check_pieces(Tracer *tracer) {
    const Piece *piece = follow_next(tracer, NULL);
    if (piece && distance_to_edge(tracer->grid, piece->head) > 0) {
        add_fault(tracer, ROAD_MISSES_EDGE, piece->head);
    }
    while (piece && !arrives(tracer->grid, piece->tail) && tracer->fault_count < ROAD_FAULTS_MAX) {
        Cell end = piece->tail;
        piece = follow_next(tracer, &end);
        add_fault(tracer, piece ? ROAD_BREAKS : ROAD_NEVER_ARRIVES, end);
    }
    ARRAY_EACH (left, &tracer->pieces) {
        if (!left->followed) {
            add_fault(tracer, left->is_loop ? ROAD_LOOPS : ROAD_STRAYS, left->head);
        }
    }
}

// Straight on if the house is there, or else round the corner.
static Cell find_door(Grid grid, Cell before, Cell last) {
    Cell door = moved(last, (Cell){last.x - before.x, last.y - before.y});
    for (size_t i = 0; i < COUNT_OF(STEPS) && !holds(grid, door, DIGIT_HOUSE); i++) {
        door = moved(last, STEPS[i]);
    }
    return door;
}

static void lay_road(Tracer *tracer, Piece piece, Road *road) {
    memset(tracer->seen, 0, (size_t)tracer->grid.width * (size_t)tracer->grid.height);
    Cell cell = piece.head;
    do {
        ARRAY_PUSH(&road->cells, cell);
    } while (advance(tracer, &cell));
    Cell before = road->cells.items[max32(piece.length - 2, 0)];
    ARRAY_PUSH(&road->cells, find_door(tracer->grid, before, cell));
    road->length = piece.length * CELL;
}

bool road_trace(Grid grid, char digit, Road *road, RoadFaults *faults) {
    Tracer tracer = {.grid = grid, .digit = digit, .faults = faults};
    tracer.seen = NEW_ARRAY(bool, (size_t)grid.width *(size_t)grid.height);
    find_forks(&tracer);
    if (tracer.fault_count == 0) {
        find_pieces(&tracer, false);
        find_pieces(&tracer, true);
        check_pieces(&tracer);
    }
    bool ok = tracer.fault_count == 0 && tracer.pieces.count == 1;
    if (ok) {
        lay_road(&tracer, tracer.pieces.items[0], road);
    }
    ARRAY_FREE(&tracer.pieces);
    free(tracer.seen);
    return ok;
}

char *road_fault_text(RoadFault fault) {
    return text_format("the road of %cs %s (%d, %d): %s", fault.digit, FAULT_TEXTS[fault.kind][0],
                       fault.cell.x, fault.cell.y, FAULT_TEXTS[fault.kind][1]);
}
