// Shows where in the text of a roll an error lies.
#include "notation/tree.hpp"

#include "support/utf8.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dice::detail::notation {
namespace {

/// The terminal columns that text takes, near enough to place a caret after a label. It knows accents, East Asian
/// scripts and emoji by their blocks, since rolling dice must not need a Unicode library.
std::size_t columnsOf(std::string_view text) {
    using Block = std::pair<char32_t, char32_t>;
    static constexpr std::array zero{Block{0x300, 0x36F}, Block{0x200B, 0x200F}, Block{0x20D0, 0x20FF},
                                     Block{0xFE00, 0xFE0F}, Block{0xFEFF, 0xFEFF}};
    static constexpr std::array wide{Block{0x1100, 0x115F}, Block{0x2E80, 0xA4CF},   Block{0xAC00, 0xD7A3},
                                     Block{0xF900, 0xFAFF}, Block{0xFE30, 0xFE6F},   Block{0xFF00, 0xFF60},
                                     Block{0xFFE0, 0xFFE6}, Block{0x1F300, 0x1FAFF}, Block{0x20000, 0x3FFFD}};
    std::size_t columns = 0;
    support::forEachCharacter(text, [&](support::Decoded character) {
        const auto holds = [&](Block block) { return character.code >= block.first && character.code <= block.second; };
        if (std::ranges::none_of(zero, holds)) {
            columns += std::ranges::any_of(wide, holds) ? 2U : 1U;
        }
    });
    return columns;
}

} // namespace

std::string withCaret(std::string_view reason, std::string_view text, std::size_t offset) {
    constexpr std::size_t bytesBefore = 48; // with bytesAfter and the ellipses, the line fits 80 columns
    constexpr std::size_t bytesAfter = 24;
    constexpr std::size_t window = bytesBefore + bytesAfter;

    offset = std::min(offset, text.size());
    const bool cutFront = text.size() > window && offset > bytesBefore;
    const std::size_t first = cutFront ? support::characterStart(text, offset - bytesBefore) : 0;
    const std::size_t last = std::max(offset, support::characterStart(text, first + window));

    const std::string before = (cutFront ? "..." : "") + support::printable(text.substr(first, offset - first));
    const std::string after =
        support::printable(text.substr(offset, last - offset)) + (last < text.size() ? "..." : "");
    return std::string(reason) + "\n  " + before + after + "\n  " + std::string(columnsOf(before), ' ') + "^";
}

} // namespace dice::detail::notation
