#pragma once

#include "load/loader.hpp"

namespace zuul::detail::inline load {

/// Abandons one condition or effect. It never leaves the loader.
struct ScriptMistake {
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

} // namespace zuul::detail::inline load
