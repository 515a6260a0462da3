// The conversation with one player. session.cpp reads lines and asks questions, turns.cpp carries out commands in the
// world, and meta.cpp those about the game.
#pragma once

#include "play/narrator.hpp"
#include "parse/reading.hpp"
#include "session/playthrough.hpp"
#include "session/shelf.hpp"

namespace zuul::detail::inline session {

class Session {
public:
    Session(World world, GameOptions options);

    /// `game` is the Game that owns this session, for the source of hints.
    Reply execute(const Game& game, std::string_view line);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const Playthrough& play() const { return play_; }
    [[nodiscard]] Prose prose() const { return {*model_, play_.state(), play_.turns()}; }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }
    [[nodiscard]] Words complete(std::string_view line) const;

    [[nodiscard]] std::string save() const { return writeSave(*model_, play_.snapshot()); }
    void restore(std::string_view saved);
    void saveAs(const std::string& name) { shelf_.store(name, save()); }
    void restoreFrom(const std::string& name) { restore(shelf_.fetch(name)); }
    void endTranscript() { transcript_.clear(); }

private:
    /// One line while it is being answered.
    struct Exchange {
        const Game& game;
        std::string_view line;
        Narrator narrator;
        std::size_t turns = 0;
    };

    /// A question that the next line may answer.
    struct Question {
        enum class Kind : std::uint8_t { Which, Missing, Confirm };

        Kind kind;
        Words words;       ///< For Missing, up to the gap.
        Choice choice{};   ///< For Which.
        Words following{}; ///< The rest of the line.
    };

    // Each of the functions that give a bool says whether the rest of the line should be obeyed.
    void answerLine(Exchange& exchange);
    [[nodiscard]] Scope look();
    void takeAsAnswer(const Question& question, Words& words);
    [[nodiscard]] std::optional<Words> chooseAmong(const Choice& choice, WordSpan answer);
    bool obey(Exchange& exchange, Words words);
    bool tryMending(Exchange& exchange, Words& words, Reading& reading);
    [[nodiscard]] bool isRash(const Reading& reading);
    bool act(Exchange& exchange, Words words, const Reading& reading);
    void explain(Exchange& exchange, const Mistake& mistake);
    [[nodiscard]] std::string spoken(const Exchange& exchange, WordSpan words);

    bool carryOut(Exchange& exchange, const Order& order);
    bool walk(Exchange& exchange, RoomId to);
    bool goBack(Exchange& exchange);
    /// Null if play cannot go on.
    const Turn* playTurn(Exchange& exchange, const Action& action, bool isBack = false);
    void remember(const Order& order);

    bool runMeta(Exchange& exchange, Meta meta, WordSpan argument);
    bool repeat(Exchange& exchange);
    bool mendWord(Exchange& exchange, WordSpan right);
    bool undo(Exchange& exchange);
    void restart(Exchange& exchange);
    void help(Exchange& exchange);
    void hint(Exchange& exchange);
    bool useShelf(Exchange& exchange, Meta meta, WordSpan name);
    void switchTranscript(Exchange& exchange, WordSpan name);
    void transcribe(Exchange& exchange, const Reply& reply);
    void showScore(Exchange& exchange) const;

    World world_;
    const Model* model_;
    GameOptions options_;
    Shelf shelf_;
    Playthrough play_;
    Pronouns pronouns_;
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
