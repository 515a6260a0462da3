#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zuul::detail::inline load {

/// For each line of TOML, from 0, and for the end: whether it starts outside all strings and brackets.
/// Throws LimitError at nesting that would overflow the stack of toml++, which does not bound dotted keys,
/// and at so many of those that it would take minutes.
std::vector<bool> outline(std::string_view text, const std::string& source);

} // namespace zuul::detail::inline load
