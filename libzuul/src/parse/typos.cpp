// A typo is one slip of the fingers (two in a long word) away from a known word with which the command makes sense.
// Short words lie close together, so in those a wrong letter counts as a slip only if its key is next to the right one.
#include "parse/typos.hpp"

#include "parse/known_words.hpp"

#include "support/spelling.hpp"

namespace zuul::detail::inline parse {
namespace {

constexpr int mostTyposInACommand = 3;
constexpr int noSlip = 100;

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

/// Lower is likelier; `noSlip` if `typed` is not a way to mistype `meant`.
int slipCost(std::string_view typed, std::string_view meant) {
    if (typed.size() < 3 || meant.size() < 2 || typed == meant || typed.size() > meant.size() + 4) {
        return noSlip;
    }
    if (typed[0] != meant[0] && typed[1] != meant[1] && typed[0] != meant[1] && typed[1] != meant[0] && typed[0] > 0) {
        return noSlip;
    }
    if (hasDigit(typed) && hasDigit(meant)) { // "key3" is no slip for "key2".
        return noSlip;
    }
    const std::size_t length = support::countCharacters(typed);
    if (meant.starts_with(typed) && (length >= 4 || meant.size() == typed.size() + 1)) {
        return 0;
    }
    const std::size_t allowed = length >= 7 ? 2 : 1;
    const std::size_t distance = support::editDistance(typed, meant, allowed);
    if (distance > allowed || length < 3) {
        return noSlip;
    }
    if (distance == 2 || typed.size() != meant.size()) {
        return distance == 2 ? 3 : 1;
    }
    if (std::ranges::is_permutation(typed, meant)) {
        return 0;
    }
    const auto [wrong, right] = std::ranges::mismatch(typed, meant);
    return length > 4 || areNeighbours(*wrong, *right) ? 2 : noSlip;
}

/// A real word stays as it is: one of the game's own, even if it is out of sight, or a common one.
bool isRealWord(const Scope& scope, const std::string& word, bool isVerb) {
    const Lexicon& lexicon = scope.lexicon();
    return lexicon.directions.contains(word) || lexicon.exits.contains(word) ||
           (isVerb ? scope.plays(word, Role::NoTypo)
                   : lexicon.thingWords.contains(word) || lexicon.roomsByWord.contains(word));
}

std::vector<std::pair<int, std::string>> listNearWords(const Scope& scope, const Words& words, std::size_t badWord) {
    const Lexicon& lexicon = scope.lexicon();
    std::vector<std::pair<int, std::string>> near;
    const auto consider = [&](const std::string& word) {
        if (const int cost = slipCost(words[badWord], word); cost != noSlip) {
            near.emplace_back(cost, word);
        }
    };
    const auto considerShown = [&](const Words& shown) { std::ranges::for_each(shown, consider, keyOf); };
    const std::vector<VerbMatch> verbs = matchVerbs(lexicon, words);
    const bool isGoing = !verbs.empty() && verbs.front().phrase->verb == verbId(BuiltIn::Go);
    if (badWord == 0) {
        std::ranges::for_each(lexicon.openVerbWords, consider);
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
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return near;
}

/// Lower is better. A mended verb is worth having even if its noun is then missing.
int worthOf(const Reading& reading) {
    return std::holds_alternative<Mistake>(reading) ? 2 : std::holds_alternative<Gap>(reading) ? 1 : 0;
}

std::optional<Mending> mendWithin(const Scope& scope, const Words& words, std::size_t badWord, int typosLeft) {
    constexpr std::size_t mostTried = 6;
    if (typosLeft == 0 || badWord >= words.size() || isRealWord(scope, words[badWord], badWord == 0)) {
        return std::nullopt;
    }
    std::optional<Mending> best;
    std::pair bestRank{noSlip, noSlip};
    const std::vector<std::pair<int, std::string>> near = listNearWords(scope, words, badWord);
    for (const auto& [cost, word] : std::span(near).first(std::min(near.size(), mostTried))) {
        Words changed = words;
        changed[badWord] = word;
        Reading reading = interpret(scope, changed);
        Mending mending{std::move(changed), std::move(reading)};
        if (auto further = mendWithin(scope, mending.words, badWordOf(mending.reading), typosLeft - 1)) {
            mending = std::move(*further);
        }
        const std::pair rank{worthOf(mending.reading), cost};
        const bool isStillBad = badWordOf(mending.reading) == badWord;
        if (isStillBad || (rank.first == 2 && (badWord > 0 || cost > 0))) {
            continue;
        }
        if (rank < bestRank) {
            best = std::move(mending);
            bestRank = rank;
        } else if (rank == bestRank) {
            const Order* one = std::get_if<Order>(&best->reading);
            const Order* other = std::get_if<Order>(&mending.reading);
            best->isObvious = best->isObvious && one != nullptr && other != nullptr && *one == *other;
        }
    }
    return best;
}

} // namespace

std::size_t badWordOf(const Reading& reading) {
    if (const auto* mistake = std::get_if<Mistake>(&reading)) {
        return mistake->badWord;
    }
    const auto* order = std::get_if<Order>(&reading);
    return order == nullptr ? noWord : order->doubt;
}

std::optional<Mending> mendTypos(const Scope& scope, const Words& words, std::size_t badWord) {
    return mendWithin(scope, words, badWord, mostTyposInACommand);
}

} // namespace zuul::detail::inline parse
