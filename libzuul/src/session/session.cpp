#include "session/session.hpp"

#include "parse/nouns.hpp"
#include "session/choices.hpp"
#include "session/view.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

namespace zuul::detail::session {
namespace {

using enum Reply::Outcome;

void appendWords(Words& words, WordSpan more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// The index, from 0, that an answer such as "2" or "the second one" gives, or `noWord`.
std::size_t ordinalOf(const Lexicon& lexicon, WordSpan answer) {
    const WordSpan bare = parse::trimArticles(lexicon, answer);
    if (bare.size() != 1) {
        return noWord;
    }
    if (bare.front().size() == 1 && support::isDigit(bare.front().front())) {
        return static_cast<std::size_t>(bare.front().front() - '1');
    }
    const Words& ordinals = lexicon.roleWords[static_cast<std::size_t>(Role::Ordinal)];
    const auto found = std::ranges::find(ordinals, bare.front(), world::keyOf);
    return found == ordinals.end() ? noWord : static_cast<std::size_t>(found - ordinals.begin());
}

} // namespace

Session::Session(World world, GameOptions options)
    : world_(std::move(world)), model_(&modelOf(world_)), options_(std::move(options)),
      saves_(options_.saveFolder, model_->id),
      history_(*model_, options_.seed ? dice::Rng(*options_.seed) : dice::Rng()) {
    const std::span<const world::Verb> ownVerbs = std::span(model_->verbs).subspan(world::builtInCount);
    for (const auto& [name, handler] : options_.verbs) {
        if (std::ranges::find(ownVerbs, name, &world::Verb::name) == ownVerbs.end()) {
            throw Error(fmt::format("GameOptions::verbs has `{}`, which is not one of the world's own verbs; add it to "
                                    "[verbs] or to WorldPlan::verbs",
                                    support::excerpt(name)));
        }
    }
}

Scope Session::look() const {
    if (std::exchange(reachVersion_, history_.version()) != history_.version()) {
        world::listInReach(*model_, history_.state(), inReach_);
    }
    return {*model_, history_.state(), inReach_, pronouns_, history_.seen()};
}

Words Session::complete(std::string_view line) const {
    return parse::completeWord(look(), line);
}

View Session::view() const {
    const Scope scope = look();
    std::vector<Action> more;
    for (VerbId id = world::builtInCount; id < model_->verbs.size(); ++id) {
        const world::Verb& verb = model_->verbs[id];
        if (options_.verbs.contains(verb.name) && !verb.secret && !verb.phrases.empty() && verb.grammar.fewest == 0) {
            more.push_back({id});
        }
    }
    if (hintMemory_.told && hintMemory_.told->first == history_.version()) {
        more.push_back(hintMemory_.told->second);
    }
    return makeView(scope, prose(), listChoices(scope, std::move(more)));
}

Reply Session::execute(Game& game, std::string_view line) {
    constexpr std::size_t usualReplyBytes = 240;
    Reply reply;
    reply.text.reserve(usualReplyBytes);
    LineContext context{game, line, reply, play::Narrator(*model_, history_.state(), history_.turns(), reply)};
    hasQuit_ = false;
    if (!isComment(line)) {
        answerLine(context);
    }
    history_.endCommand();
    if (!transcript_.empty()) {
        transcribe(context, reply);
    }
    return reply;
}

bool Session::isComment(std::string_view line) {
    if (!support::trim(line).starts_with(world::keyMark)) {
        return false;
    }
    if (!question_ || line.size() > world::maxCommandBytes) {
        return true;
    }
    const Words words = world::splitLine(line);
    const WordSpan key = WordSpan(words).first(1);
    return parse::matchThings(look(), key).empty() && parse::matchExit(look(), key) == nullptr;
}

void Session::answerLine(LineContext& context) {
    const auto refuseLength = [&] {
        context.fail(NotUnderstood, "line_too_long",
                     {.word = fmt::format("{} bytes a line and {} words a command", world::maxCommandBytes,
                                          world::maxCommandWords)});
    };
    if (context.line.size() > world::maxCommandBytes) {
        refuseLength();
        return;
    }
    Words words = parse::tokenize(model_->lexicon, context.line, std::move(spareWords_));
    if (const std::optional<Question> question =
            words.empty() ? std::nullopt : std::exchange(question_, std::nullopt)) {
        if (words.size() == 1 && model_->lexicon.plays(words.front(), Role::No)) {
            context.narrator.say("never_mind");
            return;
        }
        takeAsAnswer(*question, words);
    }
    bool hasCommand = false;
    for (WordSpan rest = words; !rest.empty();) {
        const WordSpan command = parse::takeCommand(look(), rest);
        hasCommand = hasCommand || !command.empty();
        if (command.size() > world::maxCommandWords) {
            refuseLength();
            return;
        }
        const bool isWholeLine = command.size() == words.size();
        if (!command.empty() &&
            !runCommand(context, isWholeLine ? std::exchange(words, {}) : Words(command.begin(), command.end()))) {
            if (question_) {
                question_->following.assign(rest.begin(), rest.end());
            }
            return;
        }
    }
    if (!hasCommand) {
        context.fail(NotUnderstood, "empty_line");
    }
}

/// Interprets the answer to "Which do you mean?", and returns the words to put in place of the ambiguous ones.
std::optional<Words> Session::chooseAmong(const parse::Ambiguity& ambiguity, WordSpan answer) {
    const Scope scope = look();
    std::vector<ThingId> things = parse::matchThings(scope, answer, ambiguity.things);
    if (things.empty()) {
        if (const std::size_t place = ordinalOf(model_->lexicon, answer); place < ambiguity.things.size()) {
            things = {ambiguity.things[place]};
        } else if (scope.plays(answer.front(), Role::All)) {
            things = ambiguity.things;
        } else {
            return std::nullopt;
        }
    } else if (things.size() > 1) {
        return Words(answer.begin(), answer.end());
    }
    Words keys;
    for (const ThingId thing : things) {
        keys.push_back(parse::keyWord(*model_, thing));
        keys.emplace_back(world::commaMark);
    }
    keys.pop_back();
    return keys;
}

/// If `words` answer the pending question, rewrites them into the completed command. Otherwise they are a new command.
void Session::takeAsAnswer(const Question& question, Words& words) {
    const Scope scope = look();
    WordSpan rest = words;
    const WordSpan answer = parse::takeCommand(scope, rest);
    if (answer.empty() || answer.size() > world::maxCommandWords) {
        return;
    }
    const bool isCommand =
        parse::startsWithVerb(model_->lexicon, answer) && parse::matchThings(scope, answer, inReach_).empty();
    Words whole = question.words;
    if (question.kind == Question::Kind::Which) {
        const std::optional<Words> chosen = chooseAmong(question.ambiguity, answer);
        const auto [begin, end, things] = question.ambiguity;
        if (!chosen && (isCommand || parse::matchExit(scope, answer) != nullptr)) {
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
    if (const std::size_t badWord = parse::badWordOf(parse::parseCommand(scope, tried));
        badWord != noWord && !parse::correctTypos(scope, tried, badWord)) {
        return;
    }
    for (const WordSpan more : {WordSpan(question.following), rest}) {
        whole.emplace_back(world::stopMark);
        appendWords(whole, more);
    }
    words = std::move(whole);
}

bool Session::runCommand(LineContext& context, Words words) {
    ParseResult result = parse::parseCommand(look(), words);
    if (const std::size_t badWord = parse::badWordOf(result); badWord != noWord) {
        failedCommand_ = words;
        failedWord_ = badWord;
        if (!tryCorrecting(context, words, result)) {
            return false;
        }
    } else if (const auto* command = std::get_if<parse::MetaCommand>(&result);
               command == nullptr || command->meta != Meta::Oops) {
        failedWord_ = noWord;
    }
    return dispatch(context, std::move(words), result);
}

/// Applies a typo correction if there is one. Returns false if it asked the player to confirm it instead.
bool Session::tryCorrecting(LineContext& context, Words& words, ParseResult& result) {
    std::optional<parse::Correction> correction = parse::correctTypos(look(), words, failedWord_);
    if (!correction) {
        return true;
    }
    const std::string meant = echo(context, correction->words);
    if (!correction->isObvious || needsConfirmation(correction->result)) {
        question_ = {Question::Kind::Confirm, std::move(correction->words)};
        return context.fail(Asked, "did_you_mean", {.word = meant});
    }
    context.narrator.say("mended", {.word = meant});
    words = std::move(correction->words);
    result = std::move(correction->result);
    failedCommand_ = words;
    failedWord_ = parse::badWordOf(result);
    return true;
}

bool Session::needsConfirmation(const ParseResult& result) {
    if (const auto* command = std::get_if<parse::MetaCommand>(&result)) {
        return command->meta != Meta::Help && command->meta != Meta::Score && command->meta != Meta::Back;
    }
    const auto* command = std::get_if<parse::ActionCommand>(&result);
    return command != nullptr && std::ranges::any_of(command->firsts, [&](std::uint32_t first) {
               return history_.wouldHarm({command->verb, first, command->second});
           });
}

bool Session::dispatch(LineContext& context, Words words, const ParseResult& result) {
    const auto* meta = std::get_if<parse::MetaCommand>(&result);
    if (history_.state().hasEnded() && (meta == nullptr || meta->meta == Meta::Back)) {
        return context.refuse("game_over");
    }
    if (const auto* error = std::get_if<parse::ParseError>(&result)) {
        explain(context, *error);
        return false;
    }
    if (const auto* ambiguity = std::get_if<parse::Ambiguity>(&result)) {
        Words names;
        std::ranges::transform(ambiguity->things, std::back_inserter(names),
                               [&](ThingId thing) { return prose().definite(thing, true); });
        question_ = {Question::Kind::Which, std::move(words), *ambiguity};
        return context.fail(Asked, "which", {.word = prose().list(names, "list_or")});
    }
    if (const auto* incomplete = std::get_if<parse::Incomplete>(&result)) {
        words.resize(std::min(incomplete->keep, words.size()));
        appendWords(words, world::splitWords(incomplete->preposition));
        question_ = {Question::Kind::Missing, std::move(words)};
        return context.fail(Asked, incomplete->question, {.thing = incomplete->thing, .word = incomplete->word});
    }
    if (const auto* rewording = std::get_if<parse::Rewording>(&result)) {
        question_ = {Question::Kind::Confirm, rewording->words};
        return context.fail(Asked, "did_you_mean", {.word = echo(context, rewording->words)});
    }
    if (const auto* stock = std::get_if<parse::StockCommand>(&result)) {
        spareWords_ = std::exchange(lastCommand_, std::move(words));
        runStock(context, *stock);
        return true;
    }
    history_.beginCommand(echo(context, words));
    if (meta != nullptr) {
        if (meta->meta == Meta::Back || meta->meta == Meta::Undo || meta->meta == Meta::Hint) {
            lastCommand_ = words;
        }
        return runMeta(context, meta->meta, WordSpan(words).subspan(meta->argument));
    }
    spareWords_ = std::exchange(lastCommand_, std::move(words));
    const auto* command = std::get_if<parse::ActionCommand>(&result);
    return command != nullptr ? runActions(context, *command) : walk(context, std::get<parse::GoTo>(result).room);
}

void Session::explain(LineContext& context, const parse::ParseError& error) {
    const bool isPlayers =
        error.badWord != noWord || error.message == "too_many_words" || error.message == "only_scenery";
    const std::string word = isPlayers ? echo(context, world::splitLine(error.word)) : error.word;
    context.fail(NotUnderstood, error.message,
                 {error.thing, error.other, support::excerpt(word, world::maxNameBytes * 2)});
    pronouns_.it = error.thing == none ? pronouns_.it : error.thing;
    if (error.message == "not_here" && !hasOfferedOops_ && !parse::isInView(look(), failedCommand_[error.badWord])) {
        hasOfferedOops_ = true;
        context.narrator.say("oops_hint");
    }
}

/// Turns folded words back into text for the player: with the accents typed, and each `#key` as the thing's name.
std::string Session::echo(const LineContext& context, WordSpan words) {
    const Words typed = world::isAscii(context.line) ? Words() : world::splitForDisplay(context.line);
    std::string text;
    for (const std::string& word : words) {
        if (!text.empty() && word != world::commaMark) {
            text += ' ';
        }
        if (word.starts_with(world::keyMark)) {
            if (const std::vector<ThingId> keyed = parse::matchThings(look(), {&word, 1}); !keyed.empty()) {
                text += prose().definite(keyed.front());
                continue;
            }
        }
        const auto original = std::ranges::find(typed, word, world::keyOf);
        text += original != typed.end() ? *original : word;
    }
    return text;
}

} // namespace zuul::detail::session
