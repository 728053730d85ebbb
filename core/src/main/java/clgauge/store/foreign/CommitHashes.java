package clgauge.store.foreign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Takes commit hashes out of file names, where they would be read as numbers or dates and scramble the order. */
final class CommitHashes {
    /** {@code git describe} puts a g before a hash, and two months are spelled in hexadecimal digits. */
    private static final Pattern CANDIDATE =
            Pattern.compile("(?<=^|[^0-9A-Za-z]|[-_.]g)(?!\\d*+(?:dec|feb)\\d++\\b)[0-9a-f]{7,40}+(?![0-9A-Za-z])");

    private static final Pattern MIXED =
            Pattern.compile("(?=.*\\d.*[a-f])(?=.*\\d).*|[a-f]\\d*[a-f].*\\d.*|[a-f]\\d{6}");

    private CommitHashes() {}

    /** Returns each name, without its hash if most of the names have one. */
    static Map<String, String> removedFrom(List<String> names) {
        Map<String, Optional<MatchResult>> sure =
                names.stream().collect(toMap(name -> name, name -> find(name, MIXED.asMatchPredicate())));
        List<Integer> lengths = sure.values().stream()
                .flatMap(Optional::stream)
                .map(hash -> hash.group().length())
                .toList();
        Set<Integer> usual = 2 * lengths.size() > names.size() ? Set.copyOf(lengths) : Set.of();
        // One short hash in 27 has digits alone, and is known only by its length.
        return names.stream()
                .collect(toMap(
                        name -> name,
                        name -> requireNonNull(sure.get(name))
                                .or(() -> find(name, word -> usual.contains(word.length())))
                                .filter(_ -> !usual.isEmpty())
                                .map(hash -> name.substring(0, hash.start()) + name.substring(hash.end()))
                                .orElse(name)));
    }

    private static Optional<MatchResult> find(String name, Predicate<String> isHash) {
        return CANDIDATE
                .matcher(name)
                .results()
                .filter(word -> isHash.test(word.group()))
                .findFirst();
    }
}
