// Fills the Lexicon with the words by which the player can refer to each thing, room and topic.
#include "load/passes.hpp"

namespace zuul::detail::load {
namespace {

/// The words of every branch of a text.
Words wordsOf(const Text& text) {
    std::string all;
    for (const Text::Piece& piece : text.pieces) {
        all += piece.literal + " ";
    }
    return splitWords(all);
}

/// Adds the head nouns of a phrase: the last word before any preposition, and the same again after "of". The heads of
/// "a coil of rope on a nail" are "coil" and "rope".
void addHeads(const Lexicon& lexicon, const Words& phrase, Words& heads) {
    for (std::size_t index = 0; index < phrase.size(); ++index) {
        const bool isLast = index + 1 == phrase.size();
        if (isLast || lexicon.plays(phrase[index + 1], Role::Preposition)) {
            heads.push_back(phrase[index]);
            if (isLast || !lexicon.plays(phrase[index + 1], Role::Of)) {
                return;
            }
        }
    }
}

world::NameWords nameWordsOf(const Lexicon& lexicon, const std::string& id, const std::string& name,
                             const Words& aliases, const Text& description) {
    world::NameWords names{.key = keyOf(id)};
    Words phrases = aliases;
    phrases.push_back(name);
    // The id of a room's scenery is "room.name", and only the name counts.
    phrases.push_back(id.substr(id.find('.') + 1));
    for (const std::string& phrase : phrases) {
        const Words words = splitWords(phrase);
        addHeads(lexicon, words, names.heads);
        names.nouns.insert(names.nouns.end(), words.begin(), words.end());
    }
    if (!description.empty()) {
        const std::string& opening = description.pieces.front().literal;
        addHeads(lexicon, splitWords(opening.substr(0, opening.find_first_of(",.("))), names.heads);
    }
    names.words = wordsOf(description);
    std::erase_if(names.words, [&](const std::string& word) { return lexicon.plays(word, Role::Article); });
    const auto aside = std::ranges::find_if(names.words, [&](const std::string& word) {
        return word != names.words.front() && lexicon.plays(word, Role::Preposition) && !lexicon.plays(word, Role::Of);
    });
    std::copy_if(aside, names.words.end(), std::back_inserter(names.incidental), [&](const std::string& word) {
        return std::find(names.words.begin(), aside, word) == aside && !world::contains(names.nouns, word);
    });
    names.words.insert(names.words.end(), names.nouns.begin(), names.nouns.end());
    for (Words* words : {&names.heads, &names.nouns, &names.incidental, &names.words}) {
        world::sortUnique(*words);
    }
    return names;
}

/// The first clause of a room's description, which serves as its name if it has none.
Text roomLabel(const RoomModel& room) {
    constexpr std::size_t longestLabel = 100;
    if (!room.name.empty() || room.description.empty()) {
        return {};
    }
    const std::string& opening = room.description.pieces.front().literal;
    return {{{.literal = opening.substr(0, std::min(opening.find_first_of(".,\n"), longestLabel))}}};
}

/// A topic also answers to the name and aliases of a thing or room with the same id.
void indexTopics(Model& model) {
    std::unordered_map<std::string_view, std::pair<const std::string*, const Words*>> namesakes;
    for (const ThingModel& thing : model.things) {
        namesakes[thing.id] = {&thing.name, &thing.aliases};
    }
    for (const RoomModel& room : model.rooms) {
        namesakes[room.id] = {&room.name, &room.aliases};
    }
    for (const world::Topic& topic : model.topics) {
        Words phrases = topic.phrases;
        if (const auto namesake = namesakes.find(topic.id); namesake != namesakes.end()) {
            const auto& [name, aliases] = namesake->second;
            phrases.push_back(*name);
            phrases.insert(phrases.end(), aliases->begin(), aliases->end());
        }
        std::vector<Words>& known = model.lexicon.topics.emplace_back(1, splitWords(topic.id));
        std::ranges::transform(phrases, std::back_inserter(known), splitWords);
        std::erase(known, Words());
    }
}

/// Pairs each abbreviation in a name with the words that may follow it: "Dr. Ada West" gives `dr_ada` and `dr_west`.
/// In a description a dot may end a sentence, so there only titles and initials count.
void addDottedPairs(Lexicon& lexicon, std::string_view phrase, bool isDescription) {
    constexpr std::size_t longestName = 3;
    const Words words = world::splitLine(phrase);
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        const bool isTitle = world::contains(lexicon.titles, words[at]);
        if (!isTitle && !(world::isMark(words[at + 1]) && (!isDescription || words[at].size() == 1))) {
            continue;
        }
        std::size_t left = isTitle ? longestName : 1;
        for (std::size_t next = at + 1; next < words.size() && left > 0; ++next) {
            if (!world::isMark(words[next])) {
                lexicon.dottedPairs.insert(words[at] + "_" + words[next]);
                left = lexicon.plays(words[next], Role::Preposition) ? 0 : left - 1;
            }
        }
    }
}

void indexDottedNames(Model& model) {
    Lexicon& lexicon = model.lexicon;
    const bool hasTitles = std::ranges::any_of(lexicon.titles, [&](const std::string& title) {
        return lexicon.thingWords.contains(title) || lexicon.roomsByWord.contains(title);
    });
    const auto add = [&](const std::string& phrase, bool isDescription = false) {
        if (hasTitles || phrase.find('.') != std::string::npos) {
            addDottedPairs(lexicon, phrase, isDescription);
        }
    };
    for (const ThingModel& thing : model.things) {
        add(thing.name);
        std::ranges::for_each(thing.aliases, add);
        for (const Text::Piece& piece : thing.description.pieces) {
            add(piece.literal, true);
        }
    }
    for (const RoomModel& room : model.rooms) {
        add(room.name);
        std::ranges::for_each(room.aliases, add);
    }
    for (const world::Topic& topic : model.topics) {
        std::ranges::for_each(topic.phrases, add);
    }
}

void indexCommandWords(Model& model) {
    Lexicon& lexicon = model.lexicon;
    lexicon.directionExits.resize(world::directionNames.size());
    for (ExitWordId word = 0; word < model.exitWords.size(); ++word) {
        if (const std::size_t* direction = lexicon.directions.find(keyOf(model.exitWords[word]))) {
            lexicon.directionExits[*direction].push_back(word);
        }
    }
    const auto isOpen = [&](const world::VerbPhrase& phrase) {
        return phrase.verb == none || !model.verbs[phrase.verb].secret;
    };
    for (const auto& [word, phrases] : lexicon.verbs) {
        if (std::ranges::any_of(phrases, isOpen)) {
            lexicon.publicVerbWords.push_back(word);
        }
    }
}

void indexSpellings(Model& model) {
    Lexicon& lexicon = model.lexicon;
    const auto add = [&](const auto& phrases) {
        for (const std::string& phrase : phrases) {
            for (const std::string& word : splitWords(phrase)) {
                if (lexicon.allWords.insert(word).second && !world::isAscii(word)) {
                    std::string& kept = lexicon.byLooseForm[world::looseForm(word)];
                    kept = kept.empty() ? word : std::min(kept, word); // The hash order must not matter.
                }
            }
        }
    };
    add(lexicon.thingWords);
    add(model.exitWords);
    for (std::size_t index = 0; const world::StockPhrase& phrase : lexicon.stockPhrases) {
        lexicon.stockByFirstWord.add(phrase.words.front()).push_back(index++);
        if (!std::ranges::all_of(phrase.words, world::isAscii)) {
            add(phrase.words);
        }
    }
    std::ranges::for_each(lexicon.rooms, add, &world::NameWords::words);
    std::ranges::for_each(model.verbs, add, &world::Verb::phrases);
    for (const auto* lists : {&lexicon.metaPhrases, &lexicon.roleWords, &lexicon.directionWords}) {
        std::ranges::for_each(*lists, add);
    }
    for (const std::vector<Words>& phrases : lexicon.topics) {
        std::ranges::for_each(phrases, add);
    }
}

} // namespace

void indexNames(Model& model) {
    Lexicon& lexicon = model.lexicon;
    for (const ThingModel& thing : model.things) {
        lexicon.things.push_back(nameWordsOf(lexicon, thing.id, thing.name, thing.aliases, thing.description));
        lexicon.thingWords.insert(lexicon.things.back().words.begin(), lexicon.things.back().words.end());
        if (!thing.scenery) {
            lexicon.thingHeads.insert(lexicon.things.back().heads.begin(), lexicon.things.back().heads.end());
        }
    }
    for (const RoomModel& room : model.rooms) {
        lexicon.rooms.push_back(nameWordsOf(lexicon, room.id, room.name, room.aliases, roomLabel(room)));
        lexicon.rooms.back().incidental.clear(); // In "You are in the pub", "pub" does name the room.
        for (const std::string& word : lexicon.rooms.back().words) {
            lexicon.roomsByWord[word].push_back(static_cast<RoomId>(lexicon.rooms.size() - 1));
        }
    }
    indexTopics(model);
    indexDottedNames(model);
    indexCommandWords(model);
    indexSpellings(model);
}

} // namespace zuul::detail::load
