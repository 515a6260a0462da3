// The syntax tree of a world file. Unlike a toml++ table it keeps the order of its keys. It can also be built from a
// WorldPlan, so that files and plans are checked by the same code.
#pragma once

#include <zuul/error.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zuul {
struct WorldPlan;
}

namespace zuul::detail::load {

struct Node {
    enum class Kind : std::uint8_t { Table, List, String, Integer, Boolean, Decimal, Date };

    Kind kind = Kind::Table;
    std::string key{};            ///< For an item of a list, the list's key.
    int line = 0;                 ///< 0 if it was built in code.
    std::string text{};           ///< Of a String.
    std::int64_t number = 0;      ///< Of an Integer or a Boolean.
    std::vector<Node> children{}; ///< Of a Table or a List, in file order.

    /// The items of a List. Any other value counts as a list of one.
    [[nodiscard]] std::span<const Node> items() const { return kind == Kind::List ? children : std::span(this, 1); }

    [[nodiscard]] const Node* find(std::string_view childKey) const {
        for (const Node& child : children) {
            if (kind == Kind::Table && child.key == childKey) {
                return &child;
            }
        }
        return nullptr;
    }
};

/// Reads TOML in any encoding that support::decodeText() takes. Throws WorldError or LimitError.
Node parseDocument(std::string_view bytes, const std::string& source);

/// The tree that the plan would have as a file. Throws as parseDocument() does, for the plan's own TOML.
Node documentOf(const WorldPlan& plan);

} // namespace zuul::detail::load
