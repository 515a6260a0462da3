// The conversation with one player. session.cpp reads lines and asks questions, turns.cpp carries out commands in the
// world, and meta.cpp those about the game.
#pragma once

#include "parse/parse.hpp"
#include "play/narrator.hpp"
#include "session/history.hpp"
#include "session/save_store.hpp"

#include <zuul/game.hpp>

namespace zuul::detail::inline session {

using parse::noWord, parse::ParseResult, parse::Scope, world::Meta;

class Session {
public:
    Session(World world, GameOptions options);

    /// `game` is the Game that owns this session, for the source of hints.
    Reply execute(const Game& game, std::string_view line);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] play::Prose prose() const { return {*model_, history_.state(), history_.turns()}; }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }
    [[nodiscard]] Words complete(std::string_view line) const;

    [[nodiscard]] std::string save() const { return writeSave(*model_, history_.snapshot()); }
    void restore(std::string_view saved);
    void saveAs(const std::string& name) { saves_.store(name, save()); }
    void restoreFrom(const std::string& name) { restore(saves_.fetch(name)); }
    void endTranscript() { transcript_.clear(); }

private:
    /// One line while it is being answered.
    struct LineContext {
        const Game& game;
        std::string_view line;
        play::Narrator narrator;
        std::size_t turns = 0;
    };

    /// A question that the next line may answer.
    struct Question {
        enum class Kind : std::uint8_t { Which, Missing, Confirm };

        Kind kind;
        Words words;                  ///< For Missing, up to the gap.
        parse::Ambiguity ambiguity{}; ///< For Which.
        Words following{};            ///< The rest of the line.
    };

    // Each of the functions that give a bool says whether the rest of the line should be obeyed.
    void answerLine(LineContext& exchange);
    [[nodiscard]] Scope look();
    void takeAsAnswer(const Question& question, Words& words);
    [[nodiscard]] std::optional<Words> chooseAmong(const parse::Ambiguity& ambiguity, WordSpan answer);
    bool runCommand(LineContext& exchange, Words words);
    bool tryCorrecting(LineContext& exchange, Words& words, ParseResult& result);
    [[nodiscard]] bool needsConfirmation(const ParseResult& result);
    bool dispatch(LineContext& exchange, Words words, const ParseResult& result);
    void explain(LineContext& exchange, const parse::ParseError& error);
    [[nodiscard]] std::string echo(const LineContext& exchange, WordSpan words);

    bool runActions(LineContext& exchange, const parse::ActionCommand& order);
    bool walk(LineContext& exchange, RoomId to);
    bool goBack(LineContext& exchange);
    /// Null if play cannot go on.
    const play::Turn* playTurn(LineContext& exchange, const Action& action, bool isBack = false);
    void remember(const parse::ActionCommand& order);

    bool runMeta(LineContext& exchange, Meta meta, WordSpan argument);
    bool repeat(LineContext& exchange);
    bool oops(LineContext& exchange, WordSpan right);
    bool undo(LineContext& exchange);
    void restart(LineContext& exchange);
    void help(LineContext& exchange);
    void hint(LineContext& exchange);
    bool saveOrRestore(LineContext& exchange, Meta meta, WordSpan name);
    void switchTranscript(LineContext& exchange, WordSpan name);
    void transcribe(LineContext& exchange, const Reply& reply);
    void showScore(LineContext& exchange) const;

    World world_;
    const Model* model_;
    GameOptions options_;
    SaveStore saves_;
    History history_;
    parse::Pronouns pronouns_;
    std::vector<ThingId> inReach_;
    std::optional<Question> question_;
    Words lastCommand_;
    Words failedCommand_;
    std::size_t failedWord_ = noWord;
    bool hasOfferedOops_ = false;
    bool hasQuit_ = false;
    std::uint64_t hintVersion_ = 0;
    int hintsGiven_ = 0;
    std::string transcript_; ///< Its name, or empty.
};

} // namespace zuul::detail::inline session
