// The implementation of Game: the dialogue with one player. session.cpp parses lines and asks questions, turns.cpp
// plays the commands that take turns, and meta.cpp runs meta commands such as `undo` and `save`.
#pragma once

#include "parse/parse.hpp"
#include "play/narrator.hpp"
#include "session/history.hpp"
#include "session/save_store.hpp"

#include <zuul/game.hpp>

#include <any>

namespace zuul::detail::session {

using parse::noWord, parse::ParseResult, parse::Scope, world::Meta;

/// What the library's source of hints keeps for one game.
struct HintMemory {
    std::any plan{};
    /// The action that a hint last gave away, and the History::version() that it was for.
    std::optional<std::pair<std::uint64_t, Action>> told{};
};

class Session {
public:
    Session(World world, GameOptions options);

    /// `game` is the Game that owns this session, for the host's functions.
    Reply execute(Game& game, std::string_view line);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] play::Prose prose() const { return {*model_, history_.state(), history_.turns()}; }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }
    [[nodiscard]] Words complete(std::string_view line) const;
    [[nodiscard]] View view() const;
    [[nodiscard]] HintMemory& hintMemory() const { return hintMemory_; }
    void set(VarId variable, Value value) { history_.set(variable, value); }

    [[nodiscard]] std::string save() const { return writeSave(*model_, history_.snapshot()); }
    void restore(std::string_view saved);
    void saveAs(const std::string& name) { saves_.store(name, save()); }
    void restoreFrom(const std::string& name) { restore(saves_.fetch(name)); }
    void endTranscript() { transcript_.clear(); }

private:
    /// What is needed while one line of input is being answered.
    struct LineContext {
        Game& game;
        std::string_view line;
        Reply& reply;
        play::Narrator narrator;
        std::size_t turns = 0; ///< Those tried, which may be more than were played.

        /// Says why a command was not done. Returns false, so that the rest of the line is dropped.
        bool fail(Reply::Outcome outcome, Message message, const play::About& about = {}) {
            narrator.say(message, about);
            note(outcome);
            return false;
        }
        bool refuse(Message message, const play::About& about = {}) {
            return fail(Reply::Outcome::Refused, message, about);
        }
        void note(Reply::Outcome outcome) { reply.outcome = std::max(reply.outcome, outcome); }
    };

    /// A question that the next line may answer.
    struct Question {
        /// "Which do you mean?", "Drop what?" and "Did you mean ...?".
        enum class Kind : std::uint8_t { Which, Missing, Confirm };

        Kind kind;
        Words words;                  ///< The pending command; for Missing, up to the missing object.
        parse::Ambiguity ambiguity{}; ///< For Which.
        Words following{};            ///< The commands that followed it on its line.
    };

    // A function that returns bool says whether to go on with the rest of the line, unless noted otherwise.
    void answerLine(LineContext& context);
    [[nodiscard]] Scope look() const;
    /// Whether the line starts with `#`, and is not a `#id` that answers the pending question.
    [[nodiscard]] bool isComment(std::string_view line);
    void takeAsAnswer(const Question& question, Words& words);
    [[nodiscard]] std::optional<Words> chooseAmong(const parse::Ambiguity& ambiguity, WordSpan answer);
    bool runCommand(LineContext& context, Words words);
    bool tryCorrecting(LineContext& context, Words& words, ParseResult& result);
    /// Whether a command is too risky to run on a guess at a typo.
    [[nodiscard]] bool needsConfirmation(const ParseResult& result);
    bool dispatch(LineContext& context, Words words, const ParseResult& result);
    void explain(LineContext& context, const parse::ParseError& error);
    [[nodiscard]] std::string echo(const LineContext& context, WordSpan words);

    bool runActions(LineContext& context, const parse::ActionCommand& command);
    bool walk(LineContext& context, RoomId to);
    bool goBack(LineContext& context);
    /// Plays and narrates one turn. Returns false if the game ended or the turn had to be abandoned.
    bool playTurn(LineContext& context, const Action& action, bool isBack = false);
    /// Lets the host's handler answer the action, if its verb has one. Returns whether it has.
    bool askHost(LineContext& context, const Action& action);
    void reportTurn(LineContext& context, const play::Turn& turn);
    void updatePronouns(const parse::ActionCommand& command);

    bool runMeta(LineContext& context, Meta meta, WordSpan argument);
    void runStock(LineContext& context, const parse::StockCommand& command);
    bool repeat(LineContext& context);
    bool oops(LineContext& context, WordSpan right);
    bool undo(LineContext& context);
    void restart(LineContext& context);
    void help(LineContext& context);
    void hint(LineContext& context);
    bool saveOrRestore(LineContext& context, Meta meta, WordSpan name);
    void switchTranscript(LineContext& context, WordSpan name);
    void transcribe(LineContext& context, const Reply& reply);
    void showScore(LineContext& context) const;

    World world_;
    const Model* model_;
    GameOptions options_;
    SaveStore saves_;
    History history_;
    parse::Pronouns pronouns_;
    mutable std::vector<ThingId> inReach_;
    mutable std::optional<std::uint64_t> reachVersion_; ///< The History::version() that `inReach_` is for.
    std::optional<Question> question_;
    Words lastCommand_;   ///< For `again`.
    Words spareWords_;    ///< Only its memory matters, which the next line reuses.
    Words failedCommand_; ///< For `oops`, which replaces the word at failedWord_.
    std::size_t failedWord_ = noWord;
    bool hasOfferedOops_ = false;
    bool hasQuit_ = false;
    bool isBrief_ = false;
    std::uint64_t hintVersion_ = 0; ///< History::version() at the last hint.
    int hintsGiven_ = 0;
    mutable HintMemory hintMemory_;
    std::string transcript_; ///< The name of the open transcript, or empty.
};

} // namespace zuul::detail::session
