// A Crosstable bot. Try it with: crosstable play classic bot.cpp random

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <random>
#include <string>
#include <vector>

// A JSON value, read as in turn.state["banked"][0].number. What is missing is_null.
struct Json {
    std::string key;    // Its name, within an object.
    std::string text;   // Of a string, in UTF-8.
    double number = 0;  // True is 1 and false is 0.
    bool is_null = true;
    std::vector<Json> items;  // Of an array or an object.

    const Json &operator[](const std::string &name) const;
    const Json &operator[](int index) const;
};

// What you know when you must move.
struct Turn {
    const Json &state;  // On a board, state.text has one character a cell, row by row: x, o or a dot.
    std::vector<std::string> legal_moves;
    int seat;           // 0 for the first player, who is x on a board.
    double seconds;     // For this move.
    const Json &view;   // All that your seat can see.
    const Json &game;   // The game's name, rules and size.
};

// It repeats itself in a game with the same seed.
std::mt19937 generator;

// ---------- WRITE THIS FUNCTION ----------
// Return one of the legal moves. Whatever you print to std::cout or std::cerr is kept beside the move.
std::string choose_move(const Turn &turn) {
    return turn.legal_moves[generator() % turn.legal_moves.size()];
}

// ---------- The rest talks to Crosstable. You need not change it. ----------

static const Json missing{};

const Json &Json::operator[](const std::string &name) const {
    for (const Json &item : items)
        if (item.key == name) return item;
    return missing;
}

const Json &Json::operator[](int index) const {
    return index >= 0 && index < int(items.size()) ? items[index] : missing;
}

static unsigned read_hex(const char *&at) {
    at += 4;
    return std::stoul(std::string(at - 4, at), nullptr, 16);
}

// From just after the opening quote.
static std::string parse_text(const char *&at) {
    std::string text;
    for (char c; (c = *at++) != '"';) {
        if (c != '\\') {
            text += c;
        } else if ((c = *at++) != 'u') {
            const char *letters = "bfnrt", *found = std::strchr(letters, c);
            text += found ? "\b\f\n\r\t"[found - letters] : c;
        } else {
            unsigned code = read_hex(at);
            if (code >> 10 == 0x36 && std::strncmp(at, "\\u", 2) == 0)  // A surrogate pair.
                code = 0x10000 + ((code & 0x3FF) << 10) + (read_hex(at += 2) & 0x3FF);
            int more = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
            text += char("\x00\xC0\xE0\xF0"[more] | code >> 6 * more);
            while (more--) text += char(0x80 | (code >> 6 * more & 0x3F));
        }
    }
    return text;
}

static Json parse(const char *&at) {
    Json value;
    at += std::strspn(at, " ,:");
    char first = *at++;
    value.is_null = first == 'n';
    if (first == '"') {
        value.text = parse_text(at);
    } else if (first == '[' || first == '{') {
        while (!std::strchr("]}", *(at += std::strspn(at, " ,")))) {
            std::string key = first == '{' ? parse(at).text : "";
            value.items.push_back(parse(at));
            value.items.back().key = key;
        }
        ++at;
    } else {
        value.number = first == 't' ? 1 : std::strtod(at - 1, nullptr);
        at += std::strcspn(at, " ,]}");
    }
    return value;
}

static void answer(const Json &question, const Json &view, const Json &game) {
    Turn turn{view["state"], {}, int(question["seat"].number), question["seconds"].number, view, game};
    for (const Json &move : view["legal_moves"].items) turn.legal_moves.push_back(move.text);
    std::string move = choose_move(turn);
    std::printf(R"({"type":"request","turn":%d,"request":{"type":"move","move":")", int(question["turn"].number));
    for (unsigned char c : move) std::printf(c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    std::puts(R"("}})");
    std::fflush(stdout);
}

int main() {
    std::cout.rdbuf(std::cerr.rdbuf());  // There, prints cannot spoil a message.
    if (const char *seed = std::getenv("CROSSTABLE_SEED")) generator.seed(std::atol(seed));
    Json view, game;
    std::puts(R"({"type":"hello","protocol":1})");
    std::fflush(stdout);
    for (std::string line; std::getline(std::cin, line);) {
        const char *at = line.c_str();
        Json message = parse(at);
        if (message["type"].text == "view") {
            view = message["view"];
            if (!message["game"].is_null) game = message["game"];
        } else if (message["type"].text == "your_turn") {
            answer(message, view, game);
        }
    }
}
