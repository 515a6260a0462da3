#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zuul::detail::world {

/// The 64-bit FNV-1a hash as 16 hexadecimal digits. Saves contain these hashes, so the function must never change.
inline std::string fingerprint(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    }
    std::string digits;
    for (unsigned shift = 64; shift > 0; shift -= 4) {
        digits += "0123456789abcdef"[hash >> (shift - 4) & 0xFU];
    }
    return digits;
}

} // namespace zuul::detail::world
