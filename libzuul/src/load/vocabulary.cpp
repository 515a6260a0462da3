// Loads the stock verbs and words from english.toml, with the world's additions and replacements.
#include "load/passes.hpp"

#include <set>

namespace zuul::detail::load {
namespace {

/// The lists of english.toml, each replaced by the world's [words] and extended by its [synonyms].
class WordLists {
public:
    WordLists(Loader& loader, const Fields& world) {
        std::vector<std::string_view> keys;
        for (const Node& node : english().find("words")->children) {
            keys.push_back(node.key);
            Words& list = lists_[node.key];
            list.reserve(node.children.size());
            for (const Node& item : node.children) {
                list.push_back(item.text);
            }
        }
        for (const std::string_view table : {"words", "synonyms"}) {
            for (const Node& node : world.children(table)) {
                const auto list = lists_.find(node.key);
                if (list == lists_.end()) {
                    loader.report(node.line,
                                  fmt::format("no stock word {}{}", quote(node.key),
                                              loader.suggest(node.key, keys, "your own verbs go under [verbs]")));
                    continue;
                }
                const Words phrases = readPhrases(loader, node);
                list->second.resize(table == "words" ? 0 : list->second.size());
                list->second.insert(list->second.end(), phrases.begin(), phrases.end());
                for (const std::string& phrase : phrases) {
                    chosen_.emplace(node.key, phrase);
                }
            }
        }
    }

    const Words& operator[](std::string_view key) const { return lists_.find(key)->second; }
    /// Whether the author wrote the phrase, in which case it wins over a stock one.
    [[nodiscard]] bool isChosen(std::string_view key, const std::string& phrase) const {
        return chosen_.contains({key, phrase});
    }

private:
    std::map<std::string, Words, std::less<>> lists_;
    std::set<std::pair<std::string_view, std::string>> chosen_;
};

/// Assigns the phrase to a verb and returns null. If the phrase is already taken, returns the entry that has it.
const world::VerbPhrase* claim(Lexicon& lexicon, const std::string& phrase, VerbId verb,
                               world::Meta meta = world::Meta::Help) {
    Words words = splitWords(phrase);
    std::vector<world::VerbPhrase>& rivals = lexicon.verbs.add(words.front());
    if (const auto taken = std::ranges::find(rivals, words, &world::VerbPhrase::words); taken != rivals.end()) {
        return &*taken;
    }
    rivals.push_back({std::move(words), verb, meta});
    return nullptr;
}

void loadAuthorsVerb(Loader& loader, const Node& node) {
    Model& model = loader.model;
    world::Verb verb{.name = node.key};
    std::string spoken = node.key;
    std::ranges::replace(spoken, '_', ' ');
    Words phrases =
        readPhrases(loader, {.kind = Node::Kind::String, .key = "verbs", .line = node.line, .text = spoken});
    if (node.kind == Node::Kind::Table) {
        const Fields fields(loader, node, "a verb", verbKeys);
        std::ranges::copy(fields.phrases("words"), std::back_inserter(phrases));
        verb.otherwise = fields.text("otherwise");
        verb.secret = fields.boolean("secret");
    } else {
        std::ranges::copy(readPhrases(loader, node), std::back_inserter(phrases));
    }
    const auto id = static_cast<VerbId>(model.verbs.size());
    for (const std::string& phrase : phrases) {
        if (const world::VerbPhrase* taken = claim(model.lexicon, phrase, id); taken == nullptr) {
            verb.phrases.push_back(phrase);
        } else if (taken->verb != id) {
            loader.report(node.line, fmt::format("{} already means {}; give it to one verb only", quote(phrase),
                                                 quote(model.verbs[taken->verb].name)));
        }
    }
    model.verbs.push_back(std::move(verb));
}

bool isTriedBefore(const world::VerbPhrase& left, const world::VerbPhrase& right) {
    return left.words.size() != right.words.size() ? left.words.size() > right.words.size() : left.words < right.words;
}

/// Assigns phrases to the built-in verbs and meta commands: first those that the author chose, then the stock ones.
void claimStockVerbs(Model& model, const WordLists& lists) {
    model.lexicon.metaPhrases.resize(world::metaNames.size());
    for (const bool authorsOnly : {true, false}) {
        const auto claimAll = [&](std::string_view name, VerbId verb, world::Meta meta, Words& kept) {
            for (const std::string& phrase : lists[name]) {
                if (authorsOnly && !lists.isChosen(name, phrase)) {
                    continue;
                }
                const world::VerbPhrase* taken = claim(model.lexicon, phrase, verb, meta);
                if (!authorsOnly && (taken == nullptr || (taken->verb == verb && taken->meta == meta))) {
                    kept.push_back(phrase);
                }
            }
        };
        for (VerbId verb = 0; verb < world::builtInCount; ++verb) {
            if (!model.lexicon.isTwoWord() || model.verbs[verb].grammar.first != Slot::Thing) {
                claimAll(world::builtInVerbs[verb].name, verb, world::Meta::Help, model.verbs[verb].phrases);
            }
        }
        for (std::size_t meta = 0; meta < world::metaNames.size(); ++meta) {
            claimAll(world::metaNames[meta], none, static_cast<world::Meta>(meta), model.lexicon.metaPhrases[meta]);
        }
    }
    for (auto& [word, phrases] : model.lexicon.verbs) {
        std::ranges::sort(phrases, isTriedBefore);
    }
}

/// Whether the world has replaced both the English words and the English messages.
bool isTranslated(const Fields& world, const WordLists& lists) {
    const auto isForeign = [&](std::string_view key) {
        const auto isKept = [&](const Node& item) { return world::contains(lists[key], item.text); };
        return !lists[key].empty() && std::ranges::none_of(english().find("words")->find(key)->children, isKept);
    };
    const Node* messages = world.find("messages");
    const auto isReplaced = [&](std::string_view key) { return messages != nullptr && messages->find(key) != nullptr; };
    return std::ranges::any_of(std::array{"not_understood", "you_see", "exits"}, isReplaced) &&
           std::ranges::any_of(std::array{"go", "look", "examine", "grab", "articles"}, isForeign);
}

/// A translated world gets only the stock verbs for which it has words of its own, so it never answers in English.
void indexStockVerbs(Loader& loader, const WordLists& lists, bool isEnglish) {
    Lexicon& lexicon = loader.model.lexicon;
    for (world::StockId id = 0; id < world::stockVerbs.size(); ++id) {
        const std::string_view name = world::stockVerbs[id].name;
        Words& phrases = loader.stockWords.emplace_back(lists[name]);
        const bool isUsable = !lexicon.isTwoWord() || world::stockVerbs[id].takes == world::StockVerb::Takes::Nothing;
        std::erase_if(phrases, [&](const std::string& phrase) {
            return !isUsable || (!isEnglish && !lists.isChosen(name, phrase));
        });
        for (const std::string& phrase : phrases) {
            lexicon.stockPhrases.push_back({splitWords(phrase), id});
        }
    }
    std::ranges::transform(lists["numbers"], std::back_inserter(lexicon.numbers), keyOf);
    std::ranges::transform(lists["titles"], std::back_inserter(lexicon.titles), keyOf);
    lexicon.commonWords = isEnglish ? commonWords() : "";
}

void indexFunctionWords(Lexicon& lexicon, const WordLists& lists) {
    constexpr std::uint32_t prepositions = bitOf(Role::In) | bitOf(Role::On) | bitOf(Role::From) | bitOf(Role::To) |
                                           bitOf(Role::With) | bitOf(Role::About) | bitOf(Role::Of);
    for (std::size_t index = 0; index < world::roleNames.size(); ++index) {
        const std::uint32_t role = bitOf(static_cast<Role>(index));
        lexicon.roleWords.push_back(lists[world::roleNames[index]]);
        for (const std::string& word : lexicon.roleWords.back()) {
            lexicon.roles.add(keyOf(word)) |= role | ((role & prepositions) != 0 ? bitOf(Role::Preposition) : 0U);
        }
    }
    for (std::size_t index = 0; index < world::directionNames.size(); ++index) {
        lexicon.directionWords.push_back(lists[world::directionNames[index]]);
        for (const std::string& word : lexicon.directionWords.back()) {
            lexicon.directions.add(keyOf(word), index);
        }
    }
}

} // namespace

void loadVocabulary(Loader& loader, const Fields& world) {
    for (const world::BuiltInVerb& verb : world::builtInVerbs) {
        loader.model.verbs.push_back({.name = std::string(verb.name), .grammar = verb.grammar});
    }
    const bool isTwoWord = loader.model.lexicon.isTwoWord();
    world.allowOnly("nouns", isTwoWord, "add `word_length` to [settings], to make this a two-word world");
    world.allowOnly("topics", !isTwoWord, "a two-word world has [nouns] instead");
    for (const Node& node : isTwoWord ? std::span<const Node>() : world.children("verbs")) {
        loadAuthorsVerb(loader, node);
    }
    const WordLists lists(loader, world);
    claimStockVerbs(loader.model, lists);
    indexFunctionWords(loader.model.lexicon, lists);
    indexStockVerbs(loader, lists, !isTranslated(world, lists));
    if (isTwoWord) {
        loadTwoWordVocabulary(loader, world);
    }
    fitMessagesToCommands(loader, world);
    for (const Node& node : world.children("topics")) {
        const TopicId topic = loader.topic(node.key);
        loader.model.topics[topic].phrases = readPhrases(loader, node);
    }
}

void claimPromotedVerbs(Loader& loader) {
    Model& model = loader.model;
    for (VerbId id = world::builtInCount; id < model.verbs.size(); ++id) {
        world::Verb& verb = model.verbs[id];
        if (verb.stock == none) {
            continue;
        }
        const world::StockVerb& stock = world::stockVerbs[verb.stock];
        verb.grammar.fewest = stock.needsThing() ? std::min(verb.grammar.fewest, 1) : 0;
        verb.grammar.second = stock.takes == world::StockVerb::Takes::Two ? Slot::Thing : verb.grammar.second;
        for (const std::string& phrase : loader.stockWords[verb.stock]) {
            world::VerbPhrase entry{splitWords(phrase), id};
            std::vector<world::VerbPhrase>& rivals = model.lexicon.verbs.add(entry.words.front());
            const auto place = std::ranges::lower_bound(rivals, entry, isTriedBefore);
            // `go` shares "climb": it takes exits, and the promoted verb takes things.
            if (place == rivals.end() || place->words != entry.words || place->verb == verbId(BuiltIn::Go)) {
                rivals.insert(place, std::move(entry));
                verb.phrases.push_back(phrase);
            }
        }
    }
}

} // namespace zuul::detail::load
