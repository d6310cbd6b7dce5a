// A Crosstable bot. Try it with: crosstable play classic Bot.java random

import java.io.*;
import java.util.*;

public class Bot {
    /** It repeats itself in a game with the same seed. */
    static final Random random = new Random();

    // ---------- WRITE THIS FUNCTION ----------
    /** Return one of the legal moves. Whatever you print is kept beside the move. */
    static String chooseMove(Turn turn) {
        return turn.legalMoves.get(random.nextInt(turn.legalMoves.size()));
    }

    // ---------- The rest talks to Crosstable. You need not change it. ----------

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream messages = new PrintStream(System.out, true, "UTF-8");
        System.setOut(System.err); // There, prints cannot spoil a message.
        String seed = System.getenv("CROSSTABLE_SEED");
        if (seed != null) random.setSeed(Long.parseLong(seed));
        Json view = null, game = null;
        messages.println("{\"type\":\"hello\",\"protocol\":1}");
        for (String line; (line = input.readLine()) != null; ) {
            Json message = Json.parse(line);
            String type = message.get("type").asText();
            if (type.equals("view")) {
                view = message.get("view");
                if (!message.get("game").isNull()) game = message.get("game");
            } else if (type.equals("your_turn")) {
                String move = chooseMove(new Turn(message, view, game));
                messages.println("{\"type\":\"request\",\"turn\":" + message.get("turn").asInt()
                        + ",\"request\":{\"type\":\"move\",\"move\":" + Json.quote(move) + "}}");
            }
        }
    }
}

/** What you know when you must move. */
class Turn {
    /** On a board, state.asText() has one character a cell, row by row: x, o or a dot. Otherwise an object. */
    final Json state;
    final List<String> legalMoves = new ArrayList<>();
    /** 0 for the first player, who is x on a board. */
    final int seat;
    /** For this move. */
    final double seconds;
    /** All that your seat can see; and the game's name, rules and size. */
    final Json view, game;

    Turn(Json question, Json view, Json game) {
        this.view = view;
        this.game = game;
        state = view.get("state");
        seat = question.get("seat").asInt();
        seconds = question.get("seconds").asDouble();
        for (Json move : view.get("legal_moves").items()) legalMoves.add(move.asText());
    }
}

/** A JSON value, read as in turn.state.get("banked").get(0).asInt(). What is missing isNull(). */
class Json {
    private final List<Json> items = new ArrayList<>();
    private final Map<String, Json> fields = new LinkedHashMap<>();
    private String text, line = "null";
    private int start = 0, end = 4;

    Json get(String key) { return fields.containsKey(key) ? fields.get(key) : new Json(); }
    Json get(int index) { return index >= 0 && index < items.size() ? items.get(index) : new Json(); }
    List<Json> items() { return items; }
    Set<String> keys() { return fields.keySet(); }
    String asText() { return text != null ? text : toString(); }
    double asDouble() { return Double.parseDouble(asText()); }
    int asInt() { return (int) asDouble(); }
    boolean asBoolean() { return line.startsWith("true", start); }
    boolean isNull() { return line.startsWith("null", start); }
    @Override public String toString() { return line.substring(start, end); }

    static Json parse(String line) { return parse(line, 0); }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : String.valueOf(text).toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') quoted.append(String.format("\\u%04x", (int) c));
            else quoted.append(c);
        }
        return quoted.append('"').toString();
    }

    private static Json parse(String line, int from) {
        Json value = new Json();
        int at = value.start = skipSeparators(line, from);
        char first = line.charAt(at++);
        if (first == '"') {
            StringBuilder text = new StringBuilder();
            for (char c; (c = line.charAt(at++)) != '"'; text.append(c)) {
                if (c != '\\') continue;
                c = line.charAt(at++);
                if (c == 'u') c = (char) Integer.parseInt(line.substring(at, at += 4), 16);
                else if ("bfnrt".indexOf(c) >= 0) c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
            }
            value.text = text.toString();
        } else if (first == '[' || first == '{') {
            while ("]}".indexOf(line.charAt(at = skipSeparators(line, at))) < 0) {
                Json item = parse(line, at);
                if (first == '[') value.items.add(item);
                else value.fields.put(item.text, item = parse(line, item.end));
                at = item.end;
            }
            at++;
        } else {
            while (at < line.length() && " ,]}".indexOf(line.charAt(at)) < 0) at++;
        }
        value.line = line;
        value.end = at;
        return value;
    }

    private static int skipSeparators(String line, int at) {
        while (" ,:".indexOf(line.charAt(at)) >= 0) at++;
        return at;
    }
}
