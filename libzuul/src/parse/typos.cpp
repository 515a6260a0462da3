// Typo correction. A candidate is a known word within edit distance 1 (2 for a long word). The closest few are
// substituted in turn and the command parsed again; the best parse wins. Short words lie close together, so in those a
// wrong letter counts only if its key is next to the right one on a QWERTY keyboard.
#include "parse/nouns.hpp"

#include "support/spelling.hpp"

namespace zuul::detail::parse {
namespace {

constexpr int noTypo = 100;

bool areNeighbours(char left, char right) {
    constexpr std::string_view keyboard = "qwertyuiopasdfghjkl;zxcvbnm";
    constexpr int rowLength = 10;
    const std::size_t first = keyboard.find(left);
    const std::size_t second = keyboard.find(right);
    if (first == std::string_view::npos || second == std::string_view::npos) {
        return static_cast<unsigned char>(left) >= 0x80U; // Another script's keyboard is unknown.
    }
    const int rows = static_cast<int>(first) / rowLength - static_cast<int>(second) / rowLength;
    const int columns = static_cast<int>(first) % rowLength - static_cast<int>(second) % rowLength;
    return std::abs(rows) <= 1 && std::abs(columns) <= 1 && rows * columns <= 0;
}

bool hasDigit(std::string_view word) {
    return word.find_first_of("0123456789") != std::string_view::npos;
}

/// How unlikely `typed` is as a typo for `meant`, from 0; `noTypo` if it is not one.
int typoCost(std::string_view typed, std::string_view meant) {
    if (typed.size() < 3 || meant.size() < 2 || typed == meant || typed.size() > meant.size() + 4) {
        return noTypo;
    }
    if (typed[0] != meant[0] && typed[1] != meant[1] && typed[0] != meant[1] && typed[1] != meant[0] && typed[0] > 0) {
        return noTypo;
    }
    if (hasDigit(typed) && hasDigit(meant)) { // "key3" is not a typo for "key2".
        return noTypo;
    }
    const std::size_t length = support::countCharacters(typed);
    if (meant.starts_with(typed) && (length >= 4 || meant.size() == typed.size() + 1)) {
        return 0;
    }
    const std::size_t allowed = length >= 7 ? 2 : 1;
    const std::size_t distance = support::editDistance(typed, meant, allowed);
    if (distance > allowed || length < 3) {
        return noTypo;
    }
    if (distance == 2 || typed.size() != meant.size()) {
        return distance == 2 ? 3 : 1;
    }
    if (std::ranges::is_permutation(typed, meant)) {
        return 0;
    }
    const auto [wrong, right] = std::ranges::mismatch(typed, meant);
    return length > 5 || areNeighbours(*wrong, *right) ? 2 : noTypo;
}

/// Binary search in a text of sorted words, each followed by one space or line end.
bool isInSortedText(std::string_view text, std::string_view word) {
    while (!text.empty()) {
        const std::size_t start = text.substr(0, text.size() / 2).find_last_of(" \n") + 1;
        const std::size_t end = std::min(text.find_first_of(" \n", start), text.size());
        const std::string_view middle = text.substr(start, end - start);
        if (middle == word) {
            return true;
        }
        text = word < middle ? text.substr(0, start) : text.substr(std::min(end + 1, text.size()));
    }
    return false;
}

bool isCommonWord(const Lexicon& lexicon, const std::string& word) {
    return isInSortedText(lexicon.commonWords, word) || lexicon.plays(word, Role::NoTypo) ||
           std::ranges::any_of(lexicon.stockPhrases,
                               [&](const world::StockPhrase& phrase) { return phrase.words.front() == word; });
}

/// Whether the word must not be corrected: the world uses it (even out of sight), or it is a common word.
bool isRealWord(const Scope& scope, const std::string& word, bool isVerb) {
    const Lexicon& lexicon = scope.lexicon();
    return lexicon.directions.contains(word) || lexicon.allWords.contains(word) ||
           world::contains(lexicon.numbers, word) || isCommonWord(lexicon, word) || (!isVerb && isInView(scope, word));
}

std::vector<std::pair<int, std::string>> listNearWords(const Scope& scope, const Words& words, std::size_t badWord) {
    const Lexicon& lexicon = scope.lexicon();
    std::vector<std::pair<int, std::string>> near;
    const auto consider = [&](const std::string& word) {
        if (const int cost = typoCost(words[badWord], word); cost != noTypo) {
            near.emplace_back(cost, word);
        }
    };
    const auto considerShown = [&](const Words& shown) { std::ranges::for_each(shown, consider, world::keyOf); };
    const bool isGoing = startsWithGo(lexicon, words);
    if (badWord == 0) {
        std::ranges::for_each(lexicon.publicVerbWords, consider);
    } else if (isGoing && words.size() > 2) {
        considerShown(knownRoomWords(scope));
    } else if (!isGoing) {
        considerShown(knownThingWords(scope));
        for (const Role role : {Role::Article, Role::All, Role::In, Role::From, Role::With, Role::About}) {
            considerShown(lexicon.roleWords[static_cast<std::size_t>(role)]);
        }
    }
    if (badWord == 0 || isGoing) {
        considerShown(knownExitWords(scope));
        for (const auto& [word, direction] : lexicon.directions) {
            consider(word);
        }
    }
    world::sortUnique(near);
    return near;
}

/// Ranks a parse, lower being better. A corrected verb is useful even if its noun is then missing.
int rankOf(const ParseResult& result) {
    return isError(result) ? 2 : std::holds_alternative<Incomplete>(result) ? 1 : 0;
}

} // namespace

std::optional<Correction> correctTypos(const Scope& scope, const Words& words, std::size_t badWord, int typosLeft) {
    constexpr std::size_t mostTried = 6;
    if (typosLeft == 0 || badWord >= words.size() || isRealWord(scope, words[badWord], badWord == 0)) {
        return std::nullopt;
    }
    std::optional<Correction> best;
    std::pair bestRank{noTypo, noTypo};
    const std::vector<std::pair<int, std::string>> near = listNearWords(scope, words, badWord);
    for (const auto& [cost, word] : std::span(near).first(std::min(near.size(), mostTried))) {
        Words changed = words;
        changed[badWord] = word;
        ParseResult result = parseCommand(scope, changed);
        Correction correction{std::move(changed), std::move(result)};
        if (auto further = correctTypos(scope, correction.words, badWordOf(correction.result), typosLeft - 1)) {
            correction = std::move(*further);
        }
        const std::pair rank{rankOf(correction.result), cost};
        const bool isStillBad = badWordOf(correction.result) == badWord;
        if (isStillBad || (rank.first == 2 && (badWord > 0 || cost > 0))) {
            continue;
        }
        if (rank < bestRank) {
            best = std::move(correction);
            bestRank = rank;
        } else if (rank == bestRank) {
            const ActionCommand* one = std::get_if<ActionCommand>(&best->result);
            const ActionCommand* other = std::get_if<ActionCommand>(&correction.result);
            best->isObvious = best->isObvious && one != nullptr && other != nullptr && *one == *other;
        }
    }
    return best;
}

std::size_t badWordOf(const ParseResult& result) {
    if (const auto* error = std::get_if<ParseError>(&result)) {
        return error->badWord;
    }
    const auto* command = std::get_if<ActionCommand>(&result);
    return command == nullptr ? noWord : command->unknownWord;
}

} // namespace zuul::detail::parse
