// The small languages inside a world's strings. Each reports its mistakes to the loader.
#pragma once

#include "load/loader.hpp"

namespace zuul::detail::load {

/// What a condition may ask about. Each allows more than the one before.
enum class Allowed : std::uint8_t {
    State,      ///< For `dark` and `light`, on which sight itself depends.
    Perception, ///< Also `near` and `in darkness`. For what is merely shown, which must not use up luck.
    Rolls,      ///< Also rolls.
};

Condition parseCondition(Loader& loader, std::string_view text, int line, Allowed allowed);

/// Adds the effect, or its score, to the rule.
void parseEffect(Loader& loader, std::string_view text, int line, Rule& rule);

Text parseText(Loader& loader, std::string_view text, int line);

/// The verb and objects of an `on`, `after` or `except`, and how many objects it names or leaves open with `*`.
struct ParsedPattern {
    Pattern pattern{};
    int objects = 0;
};

std::optional<ParsedPattern> parsePattern(Loader& loader, std::string_view text, int line);

/// Abandons one condition or effect. It never leaves the loader.
struct ScriptError {
    std::string message;
};

/// A cursor over the words, brackets and comparisons of a condition or an effect.
class Tokens {
public:
    explicit Tokens(std::string_view text) : text_(text), rest_(text) {}

    /// Empty at the end.
    [[nodiscard]] std::string_view peek() const;
    std::string_view next();
    /// Steps over the next token if it is this one.
    bool take(std::string_view token);
    /// The following all throw ScriptMistake if they do not find what they want.
    void expect(std::string_view token);
    void expectEnd(std::string_view wanted) const;
    std::string_view name(std::string_view wanted);
    Value number();
    /// What stands between `(` and its `)`.
    std::string_view bracketed();

    [[noreturn]] void fail(std::string_view wanted) const;

private:
    std::string_view text_;
    std::string_view rest_;
};

/// The variable of a thing that `word` (open, closed, lock, ...) is about; throws ScriptMistake if it has none.
VarId requireVariable(VarId variable, const ThingModel& thing, std::string_view word, std::string_view key);

} // namespace zuul::detail::load
