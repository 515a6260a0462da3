#include "parse/verb_phrases.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

std::size_t findParticle(const Lexicon& lexicon, const Words& phrase, WordSpan words) {
    for (std::size_t at = phrase.size(); at < words.size(); ++at) {
        const bool endsObject = at + 1 == words.size() || lexicon.plays(words[at + 1], Role::Preposition);
        if (words[at] == phrase.back() && endsObject) {
            return at;
        }
    }
    return noWord;
}

bool takesName(const Lexicon& lexicon, WordSpan words) {
    const VerbPhrase* phrase = firstVerb(lexicon, words);
    return phrase != nullptr && phrase->verb == none &&
           (phrase->meta == Meta::Save || phrase->meta == Meta::Restore || phrase->meta == Meta::Transcript);
}

bool isMark(const std::string& word) {
    return word == world::stopMark || word == world::dotMark;
}

void dropDotsOfNames(const Lexicon& lexicon, Words& words) {
    for (std::size_t at = 1; at + 1 < words.size() && !takesName(lexicon, words); ++at) {
        if (isMark(words[at]) && lexicon.dottedPairs.contains(words[at - 1] + "_" + words[at + 1])) {
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
}

/// Splits a line, and spells each word as the world does.
Words splitAndRespell(const Lexicon& lexicon, std::string_view line) {
    Words words = world::splitLine(line);
    if (lexicon.byLooseForm.empty() && world::isAscii(line)) {
        return words;
    }
    // Folding drops a separate accent even where it keeps the same accent on a precomposed letter.
    const Words precomposed = world::isAscii(line) ? Words() : world::splitLine(world::composed(line));
    bool isSaveName = false;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (const auto at = static_cast<std::size_t>(word - words.begin());
            !isSaveName && precomposed.size() == words.size() && lexicon.allWords.contains(precomposed[at])) {
            *word = precomposed[at];
        }
        if (!isSaveName && !lexicon.allWords.contains(*word)) {
            const std::string loose = world::looseForm(*word);
            const auto accented = lexicon.byLooseForm.find(loose);
            *word = lexicon.allWords.contains(loose)        ? loose
                    : accented != lexicon.byLooseForm.end() ? accented->second
                                                            : *word;
        }
        isSaveName = isSaveName ? *word != world::stopMark : takesName(lexicon, {word, words.end()});
    }
    return words;
}

/// As world::splitLine(), but a word of a two-word world keeps the punctuation that is part of its stem: "x-ray".
Words splitKeepingStems(const Lexicon& lexicon, std::string_view line) {
    Words words;
    for (const std::string_view piece : support::split(support::trim(line), ' ')) {
        const std::string stem = world::stemOf(piece, lexicon.stemLength);
        if ((lexicon.verbsByStem.contains(stem) || lexicon.nounsByStem.contains(stem)) &&
            world::splitLine(stem) != Words{stem}) {
            const std::size_t end = std::min(piece.find_first_of(",.;!?", stem.size()), piece.size());
            words.push_back(support::lower(piece.substr(0, end)));
            std::ranges::move(world::splitLine(piece.substr(end)), std::back_inserter(words));
        } else {
            std::ranges::move(world::splitLine(piece), std::back_inserter(words));
        }
    }
    return words;
}

} // namespace

Words tokenize(const Lexicon& lexicon, std::string_view line) {
    if (lexicon.isTwoWord()) {
        return splitKeepingStems(lexicon, line);
    }
    Words words = splitAndRespell(lexicon, line);
    if (!lexicon.dottedPairs.empty() && line.find('.') != std::string_view::npos) {
        dropDotsOfNames(lexicon, words);
    }
    return words;
}

bool startsWithPhrase(const Lexicon& lexicon, WordSpan words, const Words& phrase, std::size_t& particle) {
    const std::size_t last = phrase.size() - 1;
    if (last >= words.size() || !std::ranges::equal(std::span(phrase).first(last), words.first(last))) {
        return false;
    }
    const bool isWhole = words[last] == phrase.back();
    particle = isWhole || last == 0 ? noWord : findParticle(lexicon, phrase, words);
    return isWhole || particle != noWord;
}

std::vector<VerbMatch> matchVerbs(const Lexicon& lexicon, WordSpan words) {
    std::vector<VerbMatch> matches;
    const auto found = words.empty() ? lexicon.verbs.end() : lexicon.verbs.find(words.front());
    if (found == lexicon.verbs.end()) {
        return matches;
    }
    for (const VerbPhrase& phrase : found->second) {
        if (std::size_t particle = noWord; startsWithPhrase(lexicon, words, phrase.words, particle)) {
            matches.push_back({&phrase, particle});
        }
    }
    return matches;
}

const VerbPhrase* firstVerb(const Lexicon& lexicon, WordSpan words) {
    const std::vector<VerbMatch> verbs = matchVerbs(lexicon, words);
    return verbs.empty() ? nullptr : verbs.front().phrase;
}

bool startsWithGo(const Lexicon& lexicon, WordSpan words) {
    const VerbPhrase* phrase = firstVerb(lexicon, words);
    return phrase != nullptr && phrase->verb == verbId(BuiltIn::Go);
}

void bringParticleForward(const VerbMatch& match, Words& words) {
    if (match.particle != noWord) {
        const auto particle = words.begin() + static_cast<std::ptrdiff_t>(match.particle);
        std::rotate(words.begin() + static_cast<std::ptrdiff_t>(match.phrase->words.size() - 1), particle,
                    particle + 1);
    }
}

bool startsWithVerb(const Lexicon& lexicon, WordSpan words) {
    return !words.empty() && (lexicon.verbs.contains(words.front()) || lexicon.directions.contains(words.front()));
}

bool isJoiner(const Lexicon& lexicon, const std::string& word) {
    return word == world::commaMark || lexicon.plays(word, Role::And);
}

WordSpan takeCommand(const Lexicon& lexicon, WordSpan& rest, const std::function<bool(WordSpan)>& startsCommand) {
    const auto isBreak = [&](const std::string& word) {
        return isMark(word) || isJoiner(lexicon, word) || lexicon.plays(word, Role::Then);
    };
    const auto endsHere = [&](std::size_t at) {
        const WordSpan after = rest.subspan(at + 1);
        if (isMark(rest[at])) {
            return rest[at] == world::stopMark || !takesName(lexicon, rest.first(at));
        }
        if (!isJoiner(lexicon, rest[at])) {
            return !after.empty(); // A last "then" can only be the name of something.
        }
        const WordSpan next(after.begin(), std::ranges::find_if(after, isBreak));
        const bool isSerialComma = next.empty() && !after.empty() && isJoiner(lexicon, after.front());
        return at == 0 || (next.empty() ? !isSerialComma : startsCommand(next));
    };
    std::size_t end = 0;
    while (end < rest.size() && !(isBreak(rest[end]) && endsHere(end))) {
        ++end;
    }
    WordSpan command = rest.first(end);
    rest = rest.subspan(std::min(end + 1, rest.size()));
    while (!command.empty() && command.back() == world::commaMark) {
        command = command.first(command.size() - 1);
    }
    return command;
}

} // namespace zuul::detail::parse
