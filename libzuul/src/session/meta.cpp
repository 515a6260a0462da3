#include "parse/known_words.hpp"
#include "session/session.hpp"

#include "support/utf8.hpp"

namespace zuul::detail::inline session {

bool Session::runMeta(LineContext& exchange, Meta meta, WordSpan argument) {
    switch (meta) {
    case Meta::Back:
        return goBack(exchange);
    case Meta::Again:
        return repeat(exchange);
    case Meta::Oops:
        return oops(exchange, argument);
    case Meta::Undo:
        return undo(exchange);
    case Meta::Score:
        showScore(exchange);
        break;
    case Meta::Hint:
        hint(exchange);
        break;
    case Meta::Save:
    case Meta::Restore:
        return saveOrRestore(exchange, meta, argument);
    case Meta::Restart:
        restart(exchange);
        break;
    case Meta::Transcript:
        switchTranscript(exchange, argument);
        break;
    case Meta::Help:
        help(exchange);
        break;
    case Meta::Quit:
        exchange.narrator.say("goodbye");
        hasQuit_ = true;
        break;
    }
    return !hasQuit_;
}

bool Session::repeat(LineContext& exchange) {
    if (lastCommand_.empty()) {
        exchange.narrator.say("again_nothing");
        return false;
    }
    // Taken away meanwhile, so that words which now read as `again` cannot repeat themselves.
    Words command = std::exchange(lastCommand_, {});
    const bool goesOn = runCommand(exchange, command);
    if (lastCommand_.empty()) {
        lastCommand_ = std::move(command);
    }
    return goesOn;
}

bool Session::oops(LineContext& exchange, WordSpan right) {
    if (failedWord_ == noWord || right.empty()) {
        exchange.narrator.say(failedWord_ == noWord ? Message("oops_nothing") : Message("oops_what"));
        return false;
    }
    Words words = failedCommand_;
    const auto wrong = words.erase(words.begin() + static_cast<std::ptrdiff_t>(std::exchange(failedWord_, noWord)));
    words.insert(wrong, right.begin(), right.end());
    words.resize(std::min(words.size(), world::maxCommandWords));
    return runCommand(exchange, std::move(words));
}

bool Session::undo(LineContext& exchange) {
    const RoomId room = history_.state().room();
    const bool hadEnded = history_.state().hasEnded();
    const std::optional<std::string> label = history_.undo();
    exchange.narrator.say(label ? Message("undone") : Message("nothing_to_undo"), {.word = label.value_or("")});
    if (label && (hadEnded || history_.state().room() != room)) {
        exchange.narrator.showRoom();
    }
    return label.has_value();
}

void Session::restart(LineContext& exchange) {
    history_.adopt({State(*model_), options_.seed ? dice::Rng(*options_.seed) : history_.rng()});
    pronouns_ = {};
    exchange.narrator.say("restarted");
    exchange.narrator.say(model_->intro);
    exchange.narrator.showRoom();
}

void Session::restore(std::string_view saved) {
    const Snapshot snapshot = readSave(*model_, saved);
    const Words& phrases = model_->lexicon.metaPhrases[static_cast<std::size_t>(Meta::Restore)];
    history_.beginCommand(phrases.empty() ? "" : phrases.front());
    history_.adopt(snapshot);
    pronouns_ = {};
    question_.reset();
    hasQuit_ = false;
}

bool Session::saveOrRestore(LineContext& exchange, Meta meta, WordSpan name) {
    const bool isSaving = meta == Meta::Save;
    try {
        const std::string kept = saveName(name);
        isSaving ? saveAs(kept) : restoreFrom(kept);
        exchange.narrator.say(isSaving ? Message("saved") : Message("restored"), {.word = kept});
    } catch (const Error& error) {
        exchange.narrator.say(isSaving ? Message("not_saved") : Message("not_restored"), {.word = error.what()});
        return false;
    }
    if (!isSaving) {
        exchange.narrator.showRoom();
    }
    return true;
}

void Session::switchTranscript(LineContext& exchange, WordSpan name) {
    const Lexicon& lexicon = model_->lexicon;
    if (name.size() == 1 && lexicon.plays(name.front(), Role::Off)) {
        exchange.narrator.say(std::exchange(transcript_, {}).empty() ? Message("no_transcript")
                                                                     : Message("transcript_off"));
        return;
    }
    try {
        const std::string kept =
            saveName(name.size() == 1 && lexicon.plays(name.front(), Role::On) ? WordSpan() : name);
        exchange.narrator.say("transcript_on", {.word = saves_.transcribe(kept, "")});
        transcript_ = kept;
    } catch (const SaveError& error) {
        exchange.narrator.say("transcript_failed", {.word = error.what()});
    }
}

void Session::transcribe(LineContext& exchange, const Reply& reply) {
    try {
        saves_.transcribe(transcript_, prose().text("prompt") +
                                           support::excerpt(exchange.line, world::maxCommandBytes) + "\n" + reply.text);
    } catch (const SaveError& error) {
        endTranscript();
        exchange.narrator.say("transcript_failed", {.word = error.what()});
    }
}

void Session::help(LineContext& exchange) {
    play::Narrator& narrator = exchange.narrator;
    if (const std::string goal = prose().text(model_->goal.empty() ? model_->intro : model_->goal); !goal.empty()) {
        narrator.say("help_goal", {.word = goal});
    }
    narrator.say("help_words", {.word = parse::listCommandWords(*model_)});
    narrator.say("help_more");
}

void Session::hint(LineContext& exchange) {
    if (!options_.hints) {
        exchange.narrator.say("no_hints");
        return;
    }
    hintsGiven_ = std::exchange(hintVersion_, history_.version()) == history_.version() ? hintsGiven_ : 0;
    exchange.narrator.sayLine(options_.hints(exchange.game, hintsGiven_));
    hintsGiven_ += hintsGiven_ < std::numeric_limits<int>::max() ? 1 : 0;
}

void Session::showScore(LineContext& exchange) const {
    exchange.narrator.say(model_->maxScore > 0 || !model_->scoringRules.empty() ? Message("score")
                                                                                : Message("no_score"));
}

} // namespace zuul::detail::inline session
