// Loads the [verbs] and [nouns] of a two-word world, in which a command is a verb and a noun, each known by its stem.
#include "load/passes.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

namespace zuul::detail::load {
namespace {

/// Files an entry's key and its synonyms under their stems. Returns those words, less any that it had to report.
Words indexStems(Loader& loader, const Node& entry, const std::vector<const Node*>& synonyms, std::uint32_t id,
                 std::unordered_map<std::string, std::uint32_t>& byStem) {
    Words words{entry.key};
    std::ranges::transform(synonyms, std::back_inserter(words), &Node::text);
    std::erase_if(words, [&](const std::string& word) {
        if (word.empty() || std::ranges::any_of(word, support::isSpace) || support::printable(word) != word) {
            loader.report(entry.line, fmt::format("{} is not one word, as a two-word world needs", quote(word)));
            return true;
        }
        const auto [filed, isNew] = byStem.emplace(world::stemOf(word, loader.model.lexicon.stemLength), id);
        if (filed->second != id) {
            loader.report(entry.line,
                          fmt::format("a player cannot tell {} from an earlier word that starts with {}; remove one, "
                                      "or raise `word_length`",
                                      quote(word), quote(filed->first)));
        }
        return filed->second != id;
    });
    return words;
}

void loadTwoWordVerb(Loader& loader, const Node& node) {
    Model& model = loader.model;
    world::Verb verb{.name = node.key, .grammar = {Slot::Topic, Slot::Empty, 0}};
    std::vector<const Node*> synonyms;
    if (node.kind == Node::Kind::Table) {
        const Fields fields(loader, node, "a verb", verbKeys);
        synonyms = fields.strings("words");
        verb.otherwise = fields.text("otherwise");
        verb.secret = fields.boolean("secret");
    } else {
        synonyms = readStrings(loader, node);
    }
    const auto id = static_cast<VerbId>(model.verbs.size());
    verb.phrases = indexStems(loader, node, synonyms, id, model.lexicon.verbsByStem);
    for (const std::string& phrase : verb.phrases) {
        // zuul::Parser and zuul::CommandWords know verbs by their whole words.
        if (const Words words = splitWords(phrase); words.size() == 1) {
            model.lexicon.verbs.add(words.front()).push_back({words, id});
        }
    }
    model.verbs.push_back(std::move(verb));
}

} // namespace

void loadTwoWordVocabulary(Loader& loader, const Fields& world) {
    Model& model = loader.model;
    for (const Node& node : world.children("verbs")) {
        loadTwoWordVerb(loader, node);
    }
    for (const Node& node : world.children("nouns")) {
        const auto id = static_cast<TopicId>(model.topics.size());
        model.topics.push_back(
            {node.key, indexStems(loader, node, readStrings(loader, node), id, model.lexicon.nounsByStem)});
    }
}

} // namespace zuul::detail::load
