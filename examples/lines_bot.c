/* A bot for any board game: it plays the first legal move.
 * Build it with: cc -o lines_bot examples/lines_bot.c
 * Try it with: crosstable play classic exec:./lines_bot random
 *
 * Lines have no spaces between their parts, and quotes within strings are escaped, so strstr finds a field.
 */
#include <stdio.h>
#include <string.h>

static char line[1 << 20];

static const char *after(const char *text) {
    const char *found = strstr(line, text);
    return found ? found + strlen(text) : NULL;
}

int main(void) {
    char move[16] = "";
    int turn;
    puts("{\"type\":\"hello\",\"protocol\":1,\"name\":\"First\"}");
    fflush(stdout);
    while (fgets(line, sizeof line, stdin)) {
        const char *moves = after("\"legal_moves\":[\"");
        if (moves) sscanf(moves, "%15[^\"]", move);
        if (after("\"type\":\"your_turn\"") && sscanf(after("\"turn\":"), "%d", &turn) == 1) {
            printf("{\"type\":\"request\",\"turn\":%d,", turn);
            printf("\"request\":{\"type\":\"move\",\"move\":\"%s\"}}\n", move);
            fflush(stdout);
        }
    }
    return 0;
}
