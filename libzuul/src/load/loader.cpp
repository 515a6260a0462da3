#include "load/loader.hpp"

#include "support/spelling.hpp"
#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

constexpr std::size_t mostProblemsListed = 1000;
constexpr std::size_t mostWordsCompared = 1'000'000;

bool isWellFormed(std::string_view name) {
    const auto isAllowed = [](char byte) {
        return support::isLetter(byte) || support::isDigit(byte) || byte == '_' || byte == '-' ||
               static_cast<unsigned char>(byte) >= 0x80U;
    };
    return std::ranges::all_of(name, isAllowed) && support::printable(name) == name && !splitWords(name).empty();
}

} // namespace

std::string_view nameOf(Name::Kind kind) {
    constexpr std::array<std::string_view, 5> names{"room", "thing", "flag", "counter", "bookmark"};
    return names[static_cast<std::size_t>(kind)];
}

std::string quote(std::string_view words) {
    return "`" + support::excerpt(words, 60) + "`";
}

bool isKeyword(std::string_view word) {
    constexpr auto keywords =
        std::to_array<std::string_view>({"not", "and", "or", "holding", "in", "here", "near", "at", "roll", "player",
                                         "set", "clear", "add", "to", "move", "remove", "go", "score"});
    return world::contains(keywords, word);
}

void Loader::report(int line, std::string message) {
    if (problems_.size() == mostProblemsListed) {
        ++unlisted_;
    } else {
        problems_.push_back({line, std::move(message)});
    }
}

void Loader::finish() {
    if (problems_.empty()) {
        return;
    }
    const auto signature = [](const Problem& problem) { return std::tie(problem.line, problem.message); };
    std::ranges::sort(problems_, {}, signature);
    problems_.erase(std::ranges::unique(problems_, {}, signature).begin(), problems_.end());
    if (unlisted_ > 0) {
        problems_.push_back({0, fmt::format("and {} more mistakes; mend these first", unlisted_)});
    }
    throw WorldError(model.source, problems_);
}

bool Loader::maySearch(std::size_t candidates) {
    compared_ += candidates;
    return compared_ <= mostWordsCompared;
}

std::string Loader::suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                            std::string_view fallback) {
    constexpr std::size_t longestCorrected = 64;
    if (word.size() <= longestCorrected && maySearch(candidates.size())) {
        for (const std::string& spelling : {std::string(word), support::lower(word)}) {
            if (const auto meant = support::closestWord(spelling, candidates)) {
                return fmt::format("; did you mean {}?", quote(*meant));
            }
        }
    }
    return fmt::format("; {}", fallback);
}

std::string Loader::suggestName(std::string_view word, std::initializer_list<Name::Kind> kinds,
                                std::string_view fallback) {
    std::vector<std::string_view> candidates;
    if (maySearch(names_.size())) {
        for (const auto& [text, name] : names_) {
            if (world::contains(kinds, name.kind) && (name.kind != Name::Kind::Flag || name.isSet)) {
                candidates.push_back(text);
            }
        }
    }
    return suggest(word, candidates, fallback);
}

void Loader::declare(const std::string& name, Name::Kind kind, std::uint32_t id, int line) {
    if (isKeyword(name)) {
        report(line,
               fmt::format("{} is a keyword, so it cannot name a {}; choose another id", quote(name), nameOf(kind)));
    } else if (!isWellFormed(name)) {
        report(line, fmt::format("{} cannot be the id of a {}; use one word of letters, digits, `_` and `-`",
                                 quote(name), nameOf(kind)));
    }
    if (const auto [old, isNew] = names_.emplace(name, Name{kind, id, line}); !isNew) {
        const std::string where = old->second.line > 0 ? fmt::format(" (line {})", old->second.line) : "";
        report(line, fmt::format("{} already names a {}{}; rooms, things, flags and counters each need an id of their "
                                 "own",
                                 quote(name), nameOf(old->second.kind), where));
    }
}

Name* Loader::find(std::string_view name) {
    const auto found = names_.find(name);
    return found == names_.end() ? nullptr : &found->second;
}

std::uint32_t Loader::resolve(std::string_view name, Name::Kind kind, int line) {
    const Name* found = find(name);
    if (found != nullptr && found->kind == kind) {
        return found->id;
    }
    if (found != nullptr && found->kind != Name::Kind::Flag) {
        report(line, fmt::format("{} is a {}; name a {} here", quote(name), nameOf(found->kind), nameOf(kind)));
    } else {
        const std::string fallback = fmt::format("add [{}s.{}]", nameOf(kind), support::excerpt(name));
        report(line, fmt::format("no {} {}{}", nameOf(kind), quote(name), suggestName(name, {kind}, fallback)));
    }
    return none;
}

std::optional<Place> Loader::resolvePlace(std::string_view name, int line) {
    const Name* found = find(name);
    if (name == "player") {
        return inHand;
    }
    if (found == nullptr && name == "nowhere") {
        return nowhere;
    }
    if (found != nullptr && found->kind == Name::Kind::Room) {
        return inRoom(found->id);
    }
    const std::string_view fallback = "name a room, `player`, a container, a supporter or a character";
    if (found != nullptr && (found->kind == Name::Kind::Counter || found->kind == Name::Kind::Bookmark)) {
        report(line, fmt::format("{} is a {}; {} here", quote(name), nameOf(found->kind), fallback));
        return std::nullopt;
    }
    if (found == nullptr || found->kind != Name::Kind::Thing) {
        report(line, fmt::format("no room {}{}", quote(name),
                                 support::editDistance(name, "player", 1) <= 1
                                     ? "; did you mean `player`?"
                                     : suggestName(name, {Name::Kind::Room, Name::Kind::Thing}, fallback)));
        return std::nullopt;
    }
    if (!model.things[found->id].holdsThings) {
        report(line, fmt::format("{} cannot hold things; give it `container`, `supporter` or `character = true`",
                                 quote(name)));
        return std::nullopt;
    }
    return inThing(found->id);
}

VarId Loader::flag(std::string_view name, int line) {
    if (find(name) == nullptr) {
        declare(std::string(name), Name::Kind::Flag, addVariable({.name = std::string(name), .line = line}), line);
    }
    const Name& found = *find(name);
    if (found.kind != Name::Kind::Flag) {
        const std::string_view advice = found.kind == Name::Kind::Counter    ? "write `set NAME to 0`"
                                        : found.kind == Name::Kind::Bookmark ? "write `set NAME to here`"
                                                                             : "name a flag here";
        report(line, fmt::format("{} is a {}, not a flag; {}", quote(name), nameOf(found.kind), advice));
        return none;
    }
    return found.id;
}

VarId Loader::addVariable(Variable variable) {
    model.variables.push_back(std::move(variable));
    return static_cast<VarId>(model.variables.size() - 1);
}

AmountId Loader::addAmount(Amount amount) {
    model.amounts.push_back(std::move(amount));
    return static_cast<AmountId>(model.amounts.size() - 1);
}

std::uint32_t Loader::findId(std::string_view name, Name::Kind kind) {
    const Name* found = find(name);
    return found != nullptr && found->kind == kind ? found->id : none;
}

ExitWordId Loader::exitWord(const std::string& word) {
    const ExitWordId id = model.lexicon.exits.add(keyOf(word), static_cast<ExitWordId>(model.exitWords.size()));
    if (id == model.exitWords.size()) {
        model.exitWords.push_back(word);
    }
    return id;
}

TopicId Loader::topic(const std::string& id) {
    const auto [entry, isNew] = topics_.emplace(keyOf(id), model.topics.size());
    if (isNew) {
        model.topics.push_back({.id = id});
    }
    return entry->second;
}

TopicId Loader::findTopic(const std::string& id) const {
    const auto found = topics_.find(keyOf(id));
    return found == topics_.end() ? none : found->second;
}

std::string Loader::stableName(std::string_view signature) {
    std::string packed(signature);
    std::erase_if(packed, support::isSpace);
    const std::string name = world::fingerprint(packed);
    const int uses = ++stableNames_[name];
    return uses == 1 ? name : fmt::format("{}-{}", name, uses);
}

} // namespace zuul::detail::load
