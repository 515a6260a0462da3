#pragma once

#include <zuul/game.hpp>

#include <chrono>
#include <optional>

namespace zuul::detail::check {

/// Like the public function, but with a chosen time limit. Without one, hints do not depend on the machine's speed.
HintSource makeHintSource(std::optional<std::chrono::seconds> patience);

} // namespace zuul::detail::check
