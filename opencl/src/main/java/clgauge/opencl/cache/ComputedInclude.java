package clgauge.opencl.cache;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out every name that {@code #include MACRO} could mean. Conditions are not evaluated, so each macro is tried with
 * each of its definitions, and with none.
 */
final class ComputedInclude {
    /** {@code hidden} names the macros that it came from, which are not expanded in it again. */
    private record Token(String text, Set<String> hidden) {}

    /** Real includes take a few hundred steps, and one that takes more than this is not followed. */
    private static final int MOST_STEPS = 200_000;

    private static final int DEEPEST = 64;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|\\.?\\d[\\w.]*+|\\w++|##|\\s++|.");
    private static final Pattern HEADER_NAME = Pattern.compile("\\s*+(?:\"([^\"]++)\"|<([^>]++)>)");

    /** The driver may define names like these itself, with values that we cannot see. */
    private static final Pattern RESERVED =
            Pattern.compile("_[_A-Z]\\w*|[A-Z]\\w*_[A-Z0-9_]+|cl_(khr|ext|amd|arm|intel|nv)_\\w*");

    private static final String PASTE = "##";

    private final Function<String, List<Macro>> definitions;
    private final Deque<Map<String, Optional<Macro>>> untried = new ArrayDeque<>(List.of(Map.of()));
    private final Map<String, Optional<Macro>> chosen = new HashMap<>();
    private int steps;

    private ComputedInclude(Function<String, List<Macro>> definitions) {
        this.definitions = definitions;
    }

    /** Returns no name at all unless it is sure to have found every one. */
    static Set<String> names(String expression, Function<String, List<Macro>> definitions) {
        return new ComputedInclude(definitions).tryAll(expression);
    }

    private Set<String> tryAll(String expression) {
        Set<String> names = new TreeSet<>();
        while (!untried.isEmpty() && !hasGivenUp()) {
            chosen.clear();
            chosen.putAll(untried.pop());
            Matcher name = HEADER_NAME.matcher(spelling(expand(tokens(expression), 0)));
            if (name.lookingAt()) {
                names.add(requireNonNullElse(name.group(1), name.group(2)));
            }
        }
        return hasGivenUp() ? Set.of() : names;
    }

    private boolean hasGivenUp() {
        return steps > MOST_STEPS;
    }

    private void giveUp() {
        steps = MOST_STEPS + 1;
    }

    /** A name that is met for the first time counts as undefined now, and each of its definitions gets a later try. */
    private Optional<Macro> macro(String name) {
        if (!chosen.containsKey(name)) {
            List<Macro> known = definitions.apply(name);
            if (known.isEmpty() && RESERVED.matcher(name).matches()) {
                giveUp();
            }
            for (Macro definition : known) {
                Map<String, Optional<Macro>> choice = new HashMap<>(chosen);
                choice.put(name, Optional.of(definition));
                untried.push(choice);
                steps += choice.size();
            }
            chosen.put(name, Optional.empty());
        }
        return requireNonNull(chosen.get(name));
    }

    private List<Token> expand(List<Token> tokens, int depth) {
        if (depth > DEEPEST) {
            giveUp();
        }
        Deque<Token> input = new ArrayDeque<>(tokens);
        List<Token> output = new ArrayList<>();
        while (!input.isEmpty() && !hasGivenUp()) {
            steps++;
            Token token = input.pop();
            Macro macro =
                    token.hidden.contains(token.text) ? null : macro(token.text).orElse(null);
            if (macro == null || (macro.parameters() != null && !opensCall(input))) {
                output.add(token);
            } else {
                List<Token> body = substituted(macro, macro.parameters() == null ? List.of() : arguments(input), depth);
                for (int index = body.size() - 1; index >= 0; index--) {
                    Set<String> hidden = new HashSet<>(token.hidden);
                    hidden.addAll(body.get(index).hidden);
                    hidden.add(macro.name());
                    input.push(new Token(body.get(index).text, hidden));
                    steps += hidden.size();
                }
            }
        }
        return output;
    }

    private static boolean opensCall(Deque<Token> input) {
        return input.stream().filter(token -> !token.text.isBlank()).limit(1).anyMatch(token -> token.text.equals("("));
    }

    /** Takes a call's parentheses and all between them from the input. */
    private static List<List<Token>> arguments(Deque<Token> input) {
        List<List<Token>> arguments = new ArrayList<>();
        int open = 0;
        while (!input.isEmpty() && (open > 0 || arguments.isEmpty())) {
            Token token = input.pop();
            open += token.text.equals("(") ? 1 : token.text.equals(")") ? -1 : 0;
            if (open == 1 && (token.text.equals("(") || token.text.equals(","))) {
                arguments.add(new ArrayList<>());
            } else if (open > 0 && !(token.text.isBlank() && last(arguments).isEmpty())) {
                last(arguments).add(token);
            }
        }
        for (List<Token> argument : arguments) {
            while (!argument.isEmpty() && last(argument).text.isBlank()) {
                argument.removeLast();
            }
        }
        return arguments;
    }

    private List<Token> substituted(Macro macro, List<List<Token>> arguments, int depth) {
        List<String> parameters = requireNonNullElse(macro.parameters(), List.of());
        List<Token> body = tokens(macro.body().replaceAll("\\s*##\\s*", PASTE).replaceAll("#\\s+", "#"));
        if (parameters.stream().anyMatch(name -> name.endsWith("..."))) {
            giveUp();
        }
        List<Token> output = new ArrayList<>();
        boolean leftIsEmpty = true;
        for (int index = 0; index < body.size() && !hasGivenUp(); index++) {
            Token token = body.get(index);
            String before = index == 0 ? "" : body.get(index - 1).text;
            boolean pastedOn =
                    index + 1 < body.size() && body.get(index + 1).text.equals(PASTE);
            int place = parameters.indexOf(token.text);
            List<Token> piece =
                    place < 0 ? List.of(token) : place < arguments.size() ? arguments.get(place) : List.of();
            if (token.text.equals(PASTE) || token.text.equals("#")) {
                continue;
            } else if (before.equals("#")) {
                piece = List.of(new Token('"' + spelling(piece).replaceAll("\\s+", " ") + '"', Set.of()));
            } else if (place >= 0 && !pastedOn && !before.equals(PASTE)) {
                piece = expand(piece, depth + 1);
            }
            boolean joins = before.equals(PASTE) && !leftIsEmpty && !piece.isEmpty();
            if (joins) {
                output.add(new Token(output.removeLast().text + piece.getFirst().text, Set.of()));
            }
            output.addAll(piece.subList(joins ? 1 : 0, piece.size()));
            leftIsEmpty = piece.isEmpty() && (leftIsEmpty || !before.equals(PASTE));
            steps += spelling(piece).length();
        }
        return output;
    }

    private static <T> T last(List<T> list) {
        return list.getLast();
    }

    private static List<Token> tokens(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(token -> new Token(token.group(), Set.of()))
                .toList();
    }

    private static String spelling(List<Token> tokens) {
        return tokens.stream().map(Token::text).collect(joining());
    }
}
