#include "session/session.hpp"

#include "parse/known_words.hpp"
#include "parse/nouns.hpp"
#include "parse/typos.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/core.h>

namespace zuul::detail::inline session {
namespace {

void appendWords(Words& words, WordSpan more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// The place in a list that "2" or "the second one" gives, from 0.
std::size_t ordinalOf(const Lexicon& lexicon, WordSpan answer) {
    const WordSpan bare = trimSmallWords(lexicon, answer);
    if (bare.size() != 1) {
        return noWord;
    }
    if (bare.front().size() == 1 && support::isDigit(bare.front().front())) {
        return static_cast<std::size_t>(bare.front().front() - '1');
    }
    const Words& ordinals = lexicon.roleWords[static_cast<std::size_t>(Role::Ordinal)];
    const auto found = std::ranges::find(ordinals, bare.front(), keyOf);
    return found == ordinals.end() ? noWord : static_cast<std::size_t>(found - ordinals.begin());
}

} // namespace

Session::Session(World world, GameOptions options)
    : world_(std::move(world)), model_(&modelOf(world_)), options_(std::move(options)),
      shelf_(options_.saveFolder, model_->id), play_(*model_, options_.seed ? dice::Rng(*options_.seed) : dice::Rng()) {
}

Scope Session::look() {
    listInReach(*model_, play_.state(), inReach_);
    return {*model_, play_.state(), inReach_, pronouns_, play_.seen()};
}

Words Session::complete(std::string_view line) const {
    std::vector<ThingId> inReach;
    listInReach(*model_, play_.state(), inReach);
    return completeWord({*model_, play_.state(), inReach, pronouns_, play_.seen()}, line);
}

Reply Session::execute(const Game& game, std::string_view line) {
    constexpr std::size_t usualReplyBytes = 240;
    Reply reply;
    reply.text.reserve(usualReplyBytes);
    Exchange exchange{game, line, Narrator(*model_, play_.state(), play_.turns(), reply)};
    hasQuit_ = false;
    if (!support::trim(line).starts_with('#')) {
        answerLine(exchange);
    }
    if (!transcript_.empty()) {
        transcribe(exchange, reply);
    }
    return reply;
}

void Session::answerLine(Exchange& exchange) {
    const auto refuseLength = [&] {
        exchange.narrator.say("line_too_long", {.word = fmt::format("{} bytes a line and {} words a command",
                                                                    maxCommandBytes, maxCommandWords)});
    };
    if (exchange.line.size() > maxCommandBytes) {
        refuseLength();
        return;
    }
    Words words = splitLine(exchange.line);
    if (const std::optional<Question> question =
            words.empty() ? std::nullopt : std::exchange(question_, std::nullopt)) {
        if (words.size() == 1 && model_->lexicon.plays(words.front(), Role::No)) {
            exchange.narrator.say("never_mind");
            return;
        }
        takeAsAnswer(*question, words);
    }
    bool hasCommand = false;
    for (WordSpan rest = words; !rest.empty();) {
        const WordSpan command = takeCommand(look(), rest);
        hasCommand = hasCommand || !command.empty();
        if (command.size() > maxCommandWords) {
            refuseLength();
            return;
        }
        if (!command.empty() && !obey(exchange, {command.begin(), command.end()})) {
            if (question_) {
                question_->following.assign(rest.begin(), rest.end());
            }
            return;
        }
    }
    if (!hasCommand) {
        exchange.narrator.say("empty_line");
    }
}

/// The words to put in place of those that were ambiguous.
std::optional<Words> Session::chooseAmong(const Choice& choice, WordSpan answer) {
    const Scope scope = look();
    std::vector<ThingId> things = matchThings(scope, answer, choice.things);
    if (things.empty()) {
        if (const std::size_t place = ordinalOf(model_->lexicon, answer); place < choice.things.size()) {
            things = {choice.things[place]};
        } else if (scope.plays(answer.front(), Role::All)) {
            things = choice.things;
        } else {
            return std::nullopt;
        }
    } else if (things.size() > 1) {
        return Words(answer.begin(), answer.end());
    }
    Words keys;
    for (const ThingId thing : things) {
        keys.push_back(keyWord(*model_, thing));
        keys.emplace_back(commaMark);
    }
    keys.pop_back();
    return keys;
}

/// If the line answers the question, makes it into the whole command.
void Session::takeAsAnswer(const Question& question, Words& words) {
    const Scope scope = look();
    WordSpan rest = words;
    const WordSpan answer = takeCommand(scope, rest);
    if (answer.empty() || answer.size() > maxCommandWords) {
        return;
    }
    const bool isCommand = startsWithVerb(model_->lexicon, answer) && matchThings(scope, answer, inReach_).empty();
    Words whole = question.words;
    if (question.kind == Question::Kind::Which) {
        const std::optional<Words> chosen = chooseAmong(question.choice, answer);
        const auto [begin, end, things] = question.choice;
        if (!chosen && (isCommand || findWay(scope, answer) != nullptr)) {
            return;
        }
        whole.resize(begin);
        appendWords(whole, chosen ? *chosen : answer);
        appendWords(whole, std::span(question.words).subspan(end));
    } else if (question.kind == Question::Kind::Missing && !isCommand) {
        appendWords(whole, answer);
    } else if (question.kind == Question::Kind::Missing || !scope.plays(answer.front(), Role::Yes)) {
        return;
    }
    Words tried = whole;
    if (const std::size_t badWord = badWordOf(interpret(scope, tried));
        badWord != noWord && !mendTypos(scope, tried, badWord)) {
        return;
    }
    for (const WordSpan more : {WordSpan(question.following), rest}) {
        whole.emplace_back(stopMark);
        appendWords(whole, more);
    }
    words = std::move(whole);
}

bool Session::obey(Exchange& exchange, Words words) {
    Reading reading = interpret(look(), words);
    if (const std::size_t badWord = badWordOf(reading); badWord != noWord) {
        failedCommand_ = words;
        failedWord_ = badWord;
        if (!tryMending(exchange, words, reading)) {
            return false;
        }
    } else if (const auto* order = std::get_if<MetaOrder>(&reading); order == nullptr || order->meta != Meta::Oops) {
        failedWord_ = noWord;
    }
    return act(exchange, std::move(words), reading);
}

/// False if it asks first.
bool Session::tryMending(Exchange& exchange, Words& words, Reading& reading) {
    std::optional<Mending> mending = mendTypos(look(), words, failedWord_);
    if (!mending) {
        return true;
    }
    const std::string meant = spoken(exchange, mending->words);
    if (!mending->isObvious || isRash(mending->reading)) {
        exchange.narrator.say("did_you_mean", {.word = meant});
        question_ = {Question::Kind::Confirm, std::move(mending->words)};
        return false;
    }
    exchange.narrator.say("mended", {.word = meant});
    words = std::move(mending->words);
    reading = std::move(mending->reading);
    failedCommand_ = words;
    failedWord_ = badWordOf(reading);
    return true;
}

bool Session::isRash(const Reading& reading) {
    if (const auto* order = std::get_if<MetaOrder>(&reading)) {
        return order->meta != Meta::Help && order->meta != Meta::Score && order->meta != Meta::Back;
    }
    const auto* order = std::get_if<Order>(&reading);
    return order != nullptr && std::ranges::any_of(order->firsts, [&](std::uint32_t first) {
               return play_.wouldHarm({order->verb, first, order->second});
           });
}

bool Session::act(Exchange& exchange, Words words, const Reading& reading) {
    Narrator& narrator = exchange.narrator;
    const auto* meta = std::get_if<MetaOrder>(&reading);
    if (play_.state().hasEnded() && (meta == nullptr || meta->meta == Meta::Back)) {
        narrator.say("game_over");
        return false;
    }
    if (const auto* mistake = std::get_if<Mistake>(&reading)) {
        explain(exchange, *mistake);
        return false;
    }
    if (const auto* choice = std::get_if<Choice>(&reading)) {
        Words names;
        std::ranges::transform(choice->things, std::back_inserter(names),
                               [&](ThingId thing) { return prose().definite(thing, true); });
        narrator.say("which", {.word = prose().list(names, "list_or")});
        question_ = {Question::Kind::Which, std::move(words), *choice};
        return false;
    }
    if (const auto* gap = std::get_if<Gap>(&reading)) {
        narrator.say(gap->question, {.thing = gap->thing, .word = gap->word});
        words.resize(std::min(gap->keep, words.size()));
        appendWords(words, splitWords(gap->link));
        question_ = {Question::Kind::Missing, std::move(words)};
        return false;
    }
    play_.beginCommand(spoken(exchange, words));
    if (meta != nullptr) {
        if (meta->meta == Meta::Back || meta->meta == Meta::Undo || meta->meta == Meta::Hint) {
            lastCommand_ = words;
        }
        return runMeta(exchange, meta->meta, WordSpan(words).subspan(meta->argument));
    }
    lastCommand_ = std::move(words);
    const auto* order = std::get_if<Order>(&reading);
    return order != nullptr ? carryOut(exchange, *order) : walk(exchange, std::get<Walk>(reading).room);
}

void Session::explain(Exchange& exchange, const Mistake& mistake) {
    const bool isPlayers =
        mistake.badWord != noWord || mistake.message == "too_many_words" || mistake.message == "only_scenery";
    const std::string word = isPlayers ? spoken(exchange, splitLine(mistake.word)) : mistake.word;
    exchange.narrator.say(mistake.message, {mistake.thing, mistake.other, support::excerpt(word, maxNameBytes * 2)});
    pronouns_.it = mistake.thing == none ? pronouns_.it : mistake.thing;
    if (mistake.message == "not_here" && !hasOfferedOops_ && !isInView(look(), failedCommand_[mistake.badWord])) {
        hasOfferedOops_ = true;
        exchange.narrator.say("oops_hint");
    }
}

/// Folded words as they were typed or shown, and keys as the things that they stand for.
std::string Session::spoken(const Exchange& exchange, WordSpan words) {
    const bool isPlain = support::countCharacters(exchange.line) == exchange.line.size();
    const Words typed = isPlain ? Words() : splitForShow(exchange.line);
    std::string text;
    for (const std::string& word : words) {
        text += text.empty() || word == commaMark ? "" : " ";
        const std::vector<ThingId> keyed =
            word.starts_with(keyMark) ? matchThings(look(), {&word, 1}, inReach_) : std::vector<ThingId>();
        const auto original = std::ranges::find(typed, word, keyOf);
        text += !keyed.empty() ? prose().definite(keyed.front()) : original != typed.end() ? *original : word;
    }
    return text;
}

} // namespace zuul::detail::inline session
