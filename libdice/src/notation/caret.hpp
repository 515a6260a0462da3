#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dice::detail::notation {

/// Three lines: the reason, the text (only the part near `offset` if it is long), and a caret under `offset`.
std::string withCaret(std::string_view reason, std::string_view text, std::size_t offset);

} // namespace dice::detail::notation
