// Explores a Graph from one state. The cost of a node is the sum of the costs of the inputs that it needs (the additive
// heuristic), and the cheapest inputs, traced back from a target, form a relaxed plan (the FF heuristic). Each
// exploration takes time linear in the size of the graph.
#pragma once

#include "check/relaxed/graph.hpp"

namespace zuul::detail::check::relaxed {

class Explorer {
public:
    /// The model and the graph must outlive it.
    Explorer(const Model& model, const Graph& graph);

    /// Returns whether the goal is reached. If it is not, no play wins from the state.
    bool explore(const State& state, bool isBeforeStart = false);

    [[nodiscard]] bool reaches(NodeId node) const { return tallies_[node].missing <= 0; }
    /// The node must be reached.
    [[nodiscard]] std::uint32_t cost(NodeId node) const { return cells_[node].cost; }
    /// Whether the move's preconditions, as far as the graph knows them, hold in the state itself.
    [[nodiscard]] bool isReady(NodeId move) const { return reaches(move) && cost(move) == weights_[move]; }
    /// The nodes that have a command, in the order of their commands.
    [[nodiscard]] const std::vector<NodeId>& moves() const { return moves_; }

    /// Finds a relaxed plan for a node that is reached, and returns its length.
    std::uint32_t plan(NodeId target);
    /// Adds another such node to the last plan, and returns by how much that grew.
    std::uint32_t extendPlan(NodeId target);
    /// All the nodes of the last plan.
    [[nodiscard]] const std::vector<NodeId>& planned() const { return planned_; }

    /// Makes a move seem to cost more, so that relaxed plans take other ways. Their lengths do not count it.
    void setSurcharge(NodeId move, std::uint32_t extra) { weights_[move] = graph_->nodes[move].moves + extra; }

private:
    struct Tally {
        std::int32_t missing = 0; ///< How many more inputs the node needs. It counts on below 0.
        std::uint32_t sum = 0;    ///< Of the costs of the inputs so far.
    };
    /// Holds only for a node that is reached.
    struct Cell {
        std::uint32_t cost = 0;
        NodeId last = none; ///< The input that completed it.
        NodeId next = none; ///< In its bucket.
    };

    void reach(NodeId node, std::uint32_t cost, NodeId by);
    void seed(const State& state);
    void include(NodeId node);

    const Model* model_;
    const Graph* graph_;
    std::vector<std::uint32_t> firstOutput_; ///< By node, into `outputs_`.
    std::vector<NodeId> outputs_;
    std::vector<NodeId> sources_;
    std::vector<NodeId> moves_;
    std::vector<RoomId> rooms_; ///< By node: the room whose Graph::at it is, or `none`.
    std::vector<std::uint32_t> weights_;
    std::vector<Test> tests_;
    std::vector<Tally> blank_;
    std::vector<Tally> tallies_;
    std::vector<Cell> cells_;
    std::vector<NodeId> buckets_; ///< By cost: the first node that waits to be passed on.
    std::uint32_t highestCost_ = 0;
    std::vector<NodeId> planned_;
    std::vector<std::uint8_t> isPlanned_;
};

} // namespace zuul::detail::check::relaxed
