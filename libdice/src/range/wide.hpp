#pragma once

namespace dice::detail {

/// Holds a width times the square of a size, with room to spare.
__extension__ using Wide = __int128;

} // namespace dice::detail
