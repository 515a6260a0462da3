// A cursor over a roll's text. Spaces matter in places (`d6!>=5` differs from `d6! >= 5`) and words run together
// (`4d6dl1x10`), so the parser reads characters, not tokens. The text is first normalised to lower-case ASCII, so that
// signs pasted from rulebooks, such as `×`, read as the plain ones. Positions count characters of that normalised text.
#pragma once

#include "notation/tree.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dice::detail::notation {

class Scanner {
public:
    /// Counts one level of nesting while it lives. Throws LimitError past the scanner's limit.
    class Level {
    public:
        explicit Level(Scanner& in);
        ~Level() { --*depth_; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        int* depth_;
    };

    explicit Scanner(std::string_view text, int deepest = maxNesting);

    [[nodiscard]] bool isNested() const { return depth_ > 0; }

    [[nodiscard]] std::size_t position() const { return at_; }
    void moveTo(std::size_t position) { at_ = position; }
    [[nodiscard]] bool atEnd() const { return at_ == plain_.size(); }
    /// Zero past the end.
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < plain_.size() ? plain_[at_ + ahead] : '\0';
    }
    [[nodiscard]] std::string_view rest() const { return std::string_view(plain_).substr(at_); }
    /// The whole normalised text, in which each comment has become spaces.
    [[nodiscard]] std::string_view plain() const { return plain_; }
    /// What follows each `#` on its line, joined by spaces.
    [[nodiscard]] const std::string& comment() const { return comment_; }
    /// The letters, digits and underscores that start here, unless the first is a digit.
    [[nodiscard]] std::string_view word() const;

    /// Returns the new position.
    std::size_t skipSpaces();
    /// Takes `piece` if it comes next.
    bool take(std::string_view piece);
    /// The same after any spaces.
    bool takeSymbol(std::string_view symbol);
    bool takeKeyword(std::string_view keyword);
    std::optional<Operator> takeRelation();
    /// Digits, perhaps after a minus. Fails if they do not fit 64 bits.
    std::optional<std::int64_t> takeSigned();
    std::optional<std::int64_t> takeNumber();
    /// After an opening bracket: the text up to `closer` as typed, which is taken too. Fails with `reason` if there is
    /// none.
    std::string takeUpTo(char closer, const std::string& reason);

    /// Where a position lies in the text as typed, in bytes.
    [[nodiscard]] std::uint32_t offsetOf(std::size_t position) const { return offsets_[position]; }
    /// The text between two positions as it was typed, trimmed and safe to print.
    [[nodiscard]] std::string typed(std::size_t first, std::size_t last) const;

    /// Moves to the mistake and throws ParseError.
    [[noreturn]] void failAt(std::size_t position, const std::string& reason);
    [[noreturn]] void fail(const std::string& reason) { failAt(at_, reason); }

private:
    void blankComments();

    std::string_view text_;
    std::string plain_;
    std::string comment_;
    std::vector<std::uint32_t> offsets_;
    std::size_t at_ = 0;
    int depth_ = 0;
    int deepest_;
};

/// Whether text starts with the `d` of some dice.
bool startsDice(std::string_view text);

/// The same for text that follows a count, where no name can stand: `4dfsort` is dice, but `dfsort` is a name.
bool startsCountedDice(std::string_view text);

bool isKeyword(std::string_view word);

/// Whether text, in lower case, can stand by itself as a name.
bool isName(std::string_view text);

} // namespace dice::detail::notation
