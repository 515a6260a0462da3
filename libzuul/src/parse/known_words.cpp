// Lists the words that the player has met, and completes a word from them.
#include "parse/parse.hpp"
#include "play/narrator.hpp"

namespace zuul::detail::parse {
namespace {

void addWordsOf(Words& words, std::string_view phrase) {
    std::ranges::move(world::splitForDisplay(phrase), std::back_inserter(words));
}

} // namespace

Words knownVerbWords(const Scope& scope) {
    Words words;
    const auto addFirstWords = [&](const Words& phrases) {
        for (const std::string& phrase : phrases) {
            const Words parts = world::splitForDisplay(phrase); // A two-word world's verb may be all punctuation.
            words.push_back(parts.empty() ? phrase : parts.front());
        }
    };
    for (const world::Verb& verb : scope.model.verbs) {
        // Of an author's verb, the player has met only the word that `help` lists.
        const bool isStock = &verb < scope.model.verbs.data() + world::builtInCount;
        addFirstWords(isStock                               ? verb.phrases
                      : verb.secret || verb.phrases.empty() ? Words()
                                                            : Words{verb.phrases.front()});
    }
    std::ranges::for_each(scope.lexicon().metaPhrases, addFirstWords);
    return words;
}

Words knownThingWords(const Scope& scope) {
    Words words;
    for (const ThingId id : scope.inReach) {
        addWordsOf(words, scope.prose().description(id));
        addWordsOf(words, scope.model.things[id].name);
    }
    std::erase_if(words, [&](const std::string& word) { return scope.plays(word, Role::Article); });
    return words;
}

Words knownExitWords(const Scope& scope) {
    Words words;
    for (const ExitModel& exit : scope.model.rooms[scope.state.room()].exits) {
        if (play::isListed(scope.model, scope.state, exit)) {
            addWordsOf(words, scope.model.exitWords[exit.word]);
        }
    }
    return words;
}

Words knownRoomWords(const Scope& scope) {
    Words words;
    for (RoomId room = 0; room < scope.seen.size(); ++room) {
        if (scope.seen[room]) {
            addWordsOf(words, scope.prose().roomName(room));
        }
    }
    return words;
}

Words completeWord(const Scope& scope, std::string_view line) {
    const std::size_t start = line.find_last_of(" ,.;") + 1;
    const std::string key = world::keyOf(line.substr(start));
    const Words before = world::splitLine(line.substr(0, start));
    const auto endsCommand = [&](const std::string& word) {
        return world::isMark(word) || scope.plays(word, Role::Then);
    };
    const WordSpan command(std::find_if(before.rbegin(), before.rend(), endsCommand).base(), before.end());
    const bool isGoing = startsWithGo(scope.lexicon(), command);
    const bool mayBeVerb = command.empty() || isJoiner(scope.lexicon(), command.back());
    Words words;
    const auto offer = [&](bool isDue, Words (*known)(const Scope&)) {
        std::ranges::copy_if(isDue ? known(scope) : Words(), std::back_inserter(words),
                             [&](const std::string& word) { return world::keyOf(word).starts_with(key); });
    };
    offer(mayBeVerb, knownVerbWords);
    offer(mayBeVerb || isGoing, knownExitWords);
    offer(isGoing && command.size() > 1, knownRoomWords);
    offer(!command.empty() && !isGoing, knownThingWords);
    world::sortUnique(words);
    return words;
}

} // namespace zuul::detail::parse
