#include <dice/error.hpp>

#include "notation/tree.hpp"
#include "support/utf8.hpp"

#include <utility>

namespace dice {

ParseError::ParseError(std::string reason, std::string text, std::size_t offset)
    : Error(detail::notation::withCaret(reason, text, offset)), reason_(std::move(reason)), text_(std::move(text)),
      column_(support::countCharacters(std::string_view(text_).substr(0, offset)) + 1) {}

LimitError::LimitError(std::string limit, const std::string& message) : Error(message), limit_(std::move(limit)) {}

} // namespace dice
