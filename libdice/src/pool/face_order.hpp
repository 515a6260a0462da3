// The order of play for a sweep: every face that a pool can show, and which groups can show it.
#pragma once

#include "pool/grouped_pool.hpp"

#include <span>

namespace dice::detail::pool {

/// One group's chance at one face. Neighbouring faces that no question tells apart count as one face.
struct FaceStep {
    std::int64_t value;
    std::int64_t kind;
    std::size_t group;
    Natural weight;
    /// Other groups that have the same weights from here on, so that their dice can join this one. Below 7, a d8
    /// is just a d6.
    std::vector<std::size_t> absorbed{};
};

struct FaceOrder {
    MeteredVector<FaceStep> steps;
    bool downwards;
};

enum class Direction {
    Cheapest,
    Downwards,
    /// Equal faces of different kinds stay apart, and the earlier kind is the one to be kept. This needs a lone
    /// question with a single selection.
    ByKind,
};

FaceOrder orderFaces(Budget& budget, const GroupedPool& pool, std::span<const Query> queries, Direction direction);

} // namespace dice::detail::pool
