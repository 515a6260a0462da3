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
    const VerbPhrase* phrase = matchVerb(lexicon, words).phrase;
    return phrase != nullptr && phrase->verb == none &&
           (phrase->meta == Meta::Save || phrase->meta == Meta::Restore || phrase->meta == Meta::Transcript);
}

void dropDotsOfNames(const Lexicon& lexicon, Words& words) {
    for (std::size_t at = 1; at + 1 < words.size() && !takesName(lexicon, words); ++at) {
        if (world::isMark(words[at]) && lexicon.dottedPairs.contains(words[at - 1] + "_" + words[at + 1])) {
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
}

/// Spells each word of the line as the world does.
void respell(const Lexicon& lexicon, std::string_view line, Words& words) {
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

Words tokenize(const Lexicon& lexicon, std::string_view line, Words spare) {
    if (lexicon.isTwoWord()) {
        return splitKeepingStems(lexicon, line);
    }
    Words words = world::splitLine(line, std::move(spare));
    if (!lexicon.byLooseForm.empty() || !world::isAscii(line)) {
        respell(lexicon, line, words);
    }
    if (!lexicon.dottedPairs.empty() && line.find('.') != std::string_view::npos) {
        dropDotsOfNames(lexicon, words);
    }
    return words;
}

bool startsWithPhrase(const Lexicon& lexicon, WordSpan words, const Words& phrase, std::size_t& particle) {
    const std::size_t last = phrase.size() - 1;
    particle = noWord;
    if (last == 0 || last >= words.size()) {
        return last == 0;
    }
    if (!std::ranges::equal(std::span(phrase).subspan(1, last - 1), words.subspan(1, last - 1))) {
        return false;
    }
    const bool isWhole = words[last] == phrase.back();
    particle = isWhole ? noWord : findParticle(lexicon, phrase, words);
    return isWhole || particle != noWord;
}

VerbMatch matchVerb(const Lexicon& lexicon, WordSpan words) {
    const std::vector<VerbPhrase>* phrases = words.empty() ? nullptr : lexicon.verbs.find(words.front());
    return phrases == nullptr ? VerbMatch{} : matchAmong(lexicon, words, *phrases);
}

VerbMatch matchAmong(const Lexicon& lexicon, WordSpan words, std::span<const VerbPhrase> phrases) {
    for (; !phrases.empty(); phrases = phrases.subspan(1)) {
        if (std::size_t particle = noWord; startsWithPhrase(lexicon, words, phrases.front().words, particle)) {
            return {&phrases.front(), particle, phrases.subspan(1)};
        }
    }
    return {};
}

bool startsWithGo(const Lexicon& lexicon, WordSpan words) {
    const VerbPhrase* phrase = matchVerb(lexicon, words).phrase;
    return phrase != nullptr && phrase->verb == verbId(BuiltIn::Go);
}

void bringParticleForward(const Words& phrase, std::size_t particle, Words& words) {
    if (particle != noWord) {
        const auto from = words.begin() + static_cast<std::ptrdiff_t>(particle);
        std::rotate(words.begin() + std::ssize(phrase) - 1, from, from + 1);
    }
}

bool startsWithVerb(const Lexicon& lexicon, WordSpan words) {
    return !words.empty() && (lexicon.verbs.contains(words.front()) || lexicon.directions.contains(words.front()));
}

bool isJoiner(const Lexicon& lexicon, const std::string& word) {
    return word == world::commaMark || lexicon.plays(word, Role::And);
}

WordSpan takeCommand(const Lexicon& lexicon, WordSpan& rest, const std::function<bool(WordSpan)>& startsCommand) {
    const auto isBreak = [&](const std::string& word) { return isSeparator(lexicon, word); };
    const auto endsHere = [&](std::size_t at) {
        const WordSpan after = rest.subspan(at + 1);
        if (world::isMark(rest[at])) {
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
