#pragma once

#include "fit/shortlist.hpp"
#include "fit/work.hpp"

#include <dice/design.hpp>

namespace dice::detail::designer {

/// Offers the shortlist every roll that could earn a place on it, until the work runs out. Target and options must
/// have been checked.
void fillShortlist(const DesignTarget& target, const DesignOptions& options, Work& work, Shortlist& shortlist);

} // namespace dice::detail::designer
