#include "check/relaxed/explorer.hpp"

#include <utility>

namespace zuul::detail::check::relaxed {
namespace {

/// Additive costs can double at each step, so they are cut off here.
constexpr std::uint32_t maxCost = 1U << 14U;

} // namespace

Explorer::Explorer(const Model& model, const Graph& graph)
    : model_(&model), graph_(&graph), rooms_(graph.nodes.size(), none), buckets_(maxCost + 1, none),
      isPlanned_(graph.nodes.size()) {
    std::vector<std::vector<NodeId>> outputs(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        for (const NodeId input : node.inputs) {
            outputs[input].push_back(id);
        }
        if (node.needed == 0) {
            sources_.push_back(id);
        }
        if (node.command != none) {
            moves_.push_back(id);
        }
        weights_.push_back(node.moves);
        blank_.push_back({.missing = static_cast<std::int32_t>(node.needed)});
    }
    for (const std::vector<NodeId>& some : outputs) {
        firstOutput_.push_back(static_cast<std::uint32_t>(outputs_.size()));
        outputs_.insert(outputs_.end(), some.begin(), some.end());
    }
    firstOutput_.push_back(static_cast<std::uint32_t>(outputs_.size()));
    for (RoomId room = 0; room < graph.at.size(); ++room) {
        rooms_[graph.at[room]] = room;
    }
    std::ranges::stable_sort(moves_, {}, [&](NodeId move) { return graph.nodes[move].command; });
}

void Explorer::reach(NodeId node, std::uint32_t cost, NodeId by) {
    cost = std::min(cost, maxCost);
    cells_[node] = {0, cost, by, std::exchange(buckets_[cost], node)};
    dearest_ = std::max(dearest_, cost);
}

void Explorer::seed(const State& state) {
    for (const NodeId source : sources_) {
        reach(source, weights_[source], none);
    }
    const std::span<const Value> values = state.values();
    for (const Test& test : graph_->tests) {
        if (test.passes(values[test.variable])) {
            reach(test.node, 0, none);
        }
    }
    for (ThingId thing = 0; thing < graph_->away.size(); ++thing) {
        if (graph_->away[thing] != none && !world::isHere(*model_, state, thing)) {
            reach(graph_->away[thing], 0, none);
        }
    }
}

bool Explorer::explore(const State& state, bool isBeforeStart) {
    cells_ = blank_;
    dearest_ = 0;
    seed(state);
    if (isBeforeStart) {
        reach(Graph::opening, 0, none);
    }
    for (std::uint32_t cost = 0; cost <= dearest_; ++cost) {
        while (buckets_[cost] != none) {
            const NodeId node = buckets_[cost];
            buckets_[cost] = cells_[node].next;
            for (std::uint32_t edge = firstOutput_[node]; edge < firstOutput_[node + 1]; ++edge) {
                if (Cell& output = cells_[outputs_[edge]]; output.missing > 0) {
                    output.cost += cost;
                    if (--output.missing == 0) {
                        reach(outputs_[edge], output.cost + weights_[outputs_[edge]], node);
                    }
                }
            }
            for (const ThingId thing : state.contents(rooms_[node] == none ? nowhere : inRoom(rooms_[node]))) {
                if (const NodeId here = graph_->here[thing]; here != none && !reaches(here)) {
                    reach(here, cost, node);
                }
            }
        }
    }
    return reaches(graph_->goal);
}

void Explorer::include(NodeId node) {
    if (node != none && !isPlanned_[node]) {
        isPlanned_[node] = true;
        planned_.push_back(node);
    }
}

std::uint32_t Explorer::plan(NodeId target) {
    for (const NodeId node : planned_) {
        isPlanned_[node] = false;
    }
    planned_.clear();
    include(target);
    std::uint32_t length = 0;
    for (std::size_t next = 0; next < planned_.size(); ++next) { // NOLINT(modernize-loop-convert): the list grows.
        const Node& node = graph_->nodes[planned_[next]];
        const NodeId last = cells_[planned_[next]].last;
        length += node.moves;
        include(last);
        std::uint32_t wanted = node.needed > 1 ? node.needed - 1 : 0;
        for (auto input = node.inputs.begin(); wanted > 0 && input != node.inputs.end(); ++input) {
            if (*input != last && reaches(*input) && cost(*input) <= cost(last)) {
                include(*input);
                --wanted;
            }
        }
    }
    return length;
}

} // namespace zuul::detail::check::relaxed
