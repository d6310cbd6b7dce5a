/* A Crosstable bot. Try it with: crosstable play classic bot.c random */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A JSON value, read as in item(field(turn->state, "banked"), 0)->number. What is missing is_null. */
typedef struct Json {
    char *key;     /* Its name, within an object. */
    char *text;    /* Of a string, in UTF-8; otherwise "". */
    double number; /* True is 1 and false is 0. */
    int is_null;
    int count;     /* Of the items of an array or an object. */
    struct Json *items;
} Json;

const Json *field(const Json *object, const char *key);
const Json *item(const Json *array, int index);

/* What you know when you must move. Copy whatever you want to keep for a later turn. */
typedef struct {
    const Json *state; /* On a board, state->text has one character a cell, row by row: x, o or a dot. */
    const char **legal_moves;
    int move_count;
    int seat;          /* 0 for the first player, who is x on a board. */
    double seconds;    /* For this move. */
    const Json *view;  /* All that your seat can see. */
    const Json *game;  /* The game's name, rules and size. */
} Turn;

/* ---------- WRITE THIS FUNCTION ---------- */
/* Return one of the legal moves. Whatever you print to stderr is kept beside the move. */
const char *choose_move(const Turn *turn) {
    return turn->legal_moves[rand() % turn->move_count];
}

/* ---------- The rest talks to Crosstable. You need not change it. ---------- */

static char no_text[] = "";
static const Json missing = {no_text, no_text, 0, 1, 0, NULL};

const Json *field(const Json *object, const char *key) {
    for (int n = 0; n < object->count; n++)
        if (strcmp(object->items[n].key, key) == 0) return &object->items[n];
    return &missing;
}

const Json *item(const Json *array, int index) {
    return index >= 0 && index < array->count ? &array->items[index] : &missing;
}

static void *resize(void *memory, size_t size) {
    if ((memory = realloc(memory, size))) return memory;
    fputs("Out of memory.\n", stderr);
    exit(1);
}

static unsigned read_hex(const char **at) {
    char digits[5] = "";
    memcpy(digits, *at, 4);
    *at += 4;
    return (unsigned)strtoul(digits, NULL, 16);
}

/* From just after the opening quote. */
static char *parse_text(const char **at) {
    const char *end = *at;
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    char *text = resize(NULL, end - *at + 1), *out = text;
    while (*at < end) {
        char c = *(*at)++;
        if (c != '\\') {
            *out++ = c;
        } else if ((c = *(*at)++) != 'u') {
            const char *letters = "bfnrt", *found = strchr(letters, c);
            *out++ = found ? "\b\f\n\r\t"[found - letters] : c;
        } else {
            unsigned code = read_hex(at);
            if (code >> 10 == 0x36 && strncmp(*at, "\\u", 2) == 0) { /* A surrogate pair. */
                *at += 2;
                code = 0x10000 + ((code & 0x3FF) << 10) + (read_hex(at) & 0x3FF);
            }
            int more = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
            *out++ = (char)("\x00\xC0\xE0\xF0"[more] | code >> 6 * more);
            while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
        }
    }
    *out = '\0';
    ++*at;
    return text;
}

static Json parse(const char **at) {
    Json value = missing;
    *at += strspn(*at, " ,:");
    char first = *(*at)++;
    value.is_null = first == 'n';
    if (first == '"') {
        value.text = parse_text(at);
    } else if (first == '[' || first == '{') {
        while (!strchr("]}", *(*at += strspn(*at, " ,")))) {
            char *key = first == '{' ? parse(at).text : no_text;
            value.items = resize(value.items, (value.count + 1) * sizeof(Json));
            value.items[value.count] = parse(at);
            value.items[value.count++].key = key;
        }
        ++*at;
    } else {
        value.number = first == 't' ? 1 : strtod(*at - 1, NULL);
        *at += strcspn(*at, " ,]}");
    }
    return value;
}

static void release(Json value) {
    for (int n = 0; n < value.count; n++) release(value.items[n]);
    if (value.key != no_text) free(value.key);
    if (value.text != no_text) free(value.text);
    free(value.items);
}

/* Takes a field out of a message, in place of what was kept before. */
static void keep(Json *kept, Json *message, const char *key) {
    Json *found = (Json *)field(message, key);
    if (found->is_null) return;
    release(*kept);
    *kept = *found;
    *found = missing;
}

/* Of any length. NULL at the end of input. */
static const char *read_line(void) {
    static char *line;
    static size_t room;
    for (size_t length = 0;; length++) {
        int c = getchar();
        if (c == EOF) return NULL;
        if (length == room) line = resize(line, room = 2 * room + 4096);
        line[length] = c == '\n' ? '\0' : (char)c;
        if (c == '\n') return line;
    }
}

static void answer(const Json *question, const Json *view, const Json *game) {
    const Json *moves = field(view, "legal_moves");
    const char **legal_moves = resize(NULL, (moves->count + 1) * sizeof(char *));
    for (int n = 0; n < moves->count; n++) legal_moves[n] = moves->items[n].text;
    Turn turn = {field(view, "state"), legal_moves, moves->count, (int)field(question, "seat")->number,
                 field(question, "seconds")->number, view, game};
    const char *move = choose_move(&turn);
    printf("{\"type\":\"request\",\"turn\":%d,", (int)field(question, "turn")->number);
    printf("\"request\":{\"type\":\"move\",\"move\":\"");
    for (; move && *move; move++)
        printf((unsigned char)*move < ' ' || *move == '"' || *move == '\\' ? "\\u%04x" : "%c", *move);
    puts("\"}}");
    fflush(stdout);
    free(legal_moves);
}

int main(void) {
    Json view = missing, game = missing;
    const char *seed = getenv("CROSSTABLE_SEED");
    if (seed) srand((unsigned)atol(seed));
    puts("{\"type\":\"hello\",\"protocol\":1}");
    fflush(stdout);
    for (const char *line; (line = read_line());) {
        Json message = parse(&line);
        const char *type = field(&message, "type")->text;
        if (strcmp(type, "view") == 0) {
            keep(&view, &message, "view");
            keep(&game, &message, "game");
        } else if (strcmp(type, "your_turn") == 0) {
            answer(&message, &view, &game);
        }
        release(message);
    }
    release(view);
    release(game);
    return 0;
}
