#include "check/relaxed/explorer.hpp"

#include <utility>

namespace zuul::detail::check::relaxed {
namespace {

/// Additive costs can double at each step, so they are cut off here.
constexpr std::uint32_t maxCost = 1U << 14U;

/// By node: whether a caller may ask about it, or about a node that depends on it. The others need not be explored.
std::vector<bool> markUsed(const Graph& graph) {
    std::vector<NodeId> open{graph.goal};
    for (const auto* nodes : {&graph.at, &graph.held, &graph.rules, &graph.endings}) {
        open.insert(open.end(), nodes->begin(), nodes->end());
    }
    std::ranges::transform(graph.milestones, std::back_inserter(open), &Test::node);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (graph.nodes[id].command != none) {
            open.push_back(id);
        }
    }
    std::vector<bool> isUsed(graph.nodes.size());
    while (!open.empty()) {
        const NodeId id = open.back();
        open.pop_back();
        if (!isUsed[id]) {
            isUsed[id] = true;
            std::ranges::copy(graph.nodes[id].inputs, std::back_inserter(open));
        }
    }
    return isUsed;
}

} // namespace

Explorer::Explorer(const Model& model, const Graph& graph)
    : model_(&model), graph_(&graph), rooms_(graph.nodes.size(), none), cells_(graph.nodes.size()),
      isPlanned_(graph.nodes.size()) {
    const std::vector<bool> isUsed = markUsed(graph);
    std::ranges::copy_if(graph.tests, std::back_inserter(tests_), [&](const Test& test) { return isUsed[test.node]; });
    std::vector<std::vector<NodeId>> outputs(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const Node& node = graph.nodes[id];
        for (const NodeId input : std::span(node.inputs).first(isUsed[id] ? node.inputs.size() : 0)) {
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

inline void Explorer::reach(NodeId node, std::uint32_t cost, NodeId by) {
    cost = std::min(cost, maxCost);
    if (cost >= buckets_.size()) {
        buckets_.resize(cost + 1, none);
    }
    tallies_[node].missing = 0;
    cells_[node] = {cost, by, std::exchange(buckets_[cost], node)};
    highestCost_ = std::max(highestCost_, cost);
}

void Explorer::seed(const State& state) {
    for (const NodeId source : sources_) {
        reach(source, weights_[source], none);
    }
    const std::span<const Value> values = state.values();
    for (const Test& test : tests_) {
        if (test.passes(values[test.variable])) {
            reach(test.node, 0, none);
        }
    }
    for (const Pair& pair : graph_->pairs) {
        if (isRoom(state.placeOf(pair.first)) && state.placeOf(pair.first) == state.placeOf(pair.second)) {
            reach(pair.node, 0, none);
        }
    }
    for (ThingId thing = 0; thing < graph_->away.size(); ++thing) {
        if (graph_->away[thing] != none && !world::isHere(*model_, state, thing)) {
            reach(graph_->away[thing], 0, none);
        }
    }
}

bool Explorer::explore(const State& state, bool isBeforeStart) {
    tallies_ = blank_;
    highestCost_ = 0;
    seed(state);
    if (isBeforeStart) {
        reach(Graph::opening, 0, none);
    }
    for (std::uint32_t cost = 0; cost <= highestCost_; ++cost) {
        while (buckets_[cost] != none) {
            const NodeId node = buckets_[cost];
            buckets_[cost] = cells_[node].next;
            for (const NodeId output :
                 std::span(outputs_).subspan(firstOutput_[node], firstOutput_[node + 1] - firstOutput_[node])) {
                Tally& tally = tallies_[output];
                tally.sum += cost;
                if (--tally.missing == 0) {
                    reach(output, tally.sum + weights_[output], node);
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
    if (node != none && isPlanned_[node] == 0) {
        isPlanned_[node] = 1;
        planned_.push_back(node);
    }
}

std::uint32_t Explorer::plan(NodeId target) {
    for (const NodeId node : planned_) {
        isPlanned_[node] = 0;
    }
    planned_.clear();
    return extendPlan(target);
}

std::uint32_t Explorer::extendPlan(NodeId target) {
    std::uint32_t length = 0;
    std::size_t next = planned_.size();
    for (include(target); next < planned_.size(); ++next) {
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
