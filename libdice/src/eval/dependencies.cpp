#include "eval/dependencies.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

namespace dice::detail::eval {
namespace {

using NodeList = std::vector<NodeId>;

void addOperand(NodeList& list, const Condition& condition) {
    if (condition.operand != notation::lowestFace && condition.operand != notation::highestFace) {
        list.push_back(condition.operand);
    }
}

void addOwnParameters(NodeList& list, const Pool& pool) {
    if (const auto* dice = std::get_if<Dice>(&pool.source)) {
        list.push_back(dice->count);
        if (const auto* numbered = std::get_if<NumberedFaces>(&dice->faces)) {
            list.push_back(numbered->size);
        }
    } else if (const auto* repeat = std::get_if<Repeat>(&pool.source)) {
        list.push_back(repeat->count);
    }
    for (const Modifier& modifier : pool.modifiers) {
        std::visit(Overloaded{[&](const Select& select) { list.push_back(select.count); },
                              [&](const Clamp& clamp) { list.push_back(clamp.bound); },
                              [&](const Explode& explode) { addOperand(list, explode.condition); },
                              [&]<class RerollOrPick>(const RerollOrPick& other) {
                                  for (const Condition& condition : other.conditions) {
                                      addOperand(list, condition);
                                  }
                              }},
                   modifier);
    }
    for (const notation::Mark& mark : pool.marks) {
        addOperand(list, mark.condition);
    }
    if (pool.successes) {
        addOperand(list, pool.successes->success);
        if (pool.successes->failure) {
            addOperand(list, *pool.successes->failure);
        }
    }
}

NodeList childrenOfPool(const Pool& pool) {
    NodeList list = std::visit(
        Overloaded{[](const Totals& totals) { return totals.members; }, [](const Merge& merge) { return merge.terms; },
                   [](const Repeat& repeat) { return NodeList{repeat.body}; }, [](const auto&) { return NodeList{}; }},
        pool.source);
    addOwnParameters(list, pool);
    return list;
}

void addNames(std::vector<Slot>& names, const std::vector<Slot>& more) {
    if (!more.empty()) {
        std::vector<Slot> both;
        std::ranges::set_union(names, more, std::back_inserter(both));
        names = std::move(both);
    }
}

/// Finds the uses and the role of every slot, in one walk from the root.
class UseFinder {
public:
    UseFinder(const Tree& tree, std::vector<SlotInfo>& slots)
        : order(slots.size()), values(slots.size()), lets(slots.size()), tree_(tree), slots_(slots),
          origins_(slots.size()) {
        walk(tree.root, 0);
    }

    std::vector<std::size_t> order; ///< when each slot is bound
    NodeList values;                ///< what each slot is bound to
    std::vector<const Let*> lets;   ///< where each slot is bound

private:
    /// The slot `root` whose pool rolls a slot's dice, and the Pool nodes that select from them on the way.
    struct DiceOrigin {
        Slot root = 0;
        NodeList pools;
        int poolDepth = 0; ///< how many pools enclose its `let`
        /// Whether it is read inside a further pool, which may evaluate the name several times in one roll.
        bool readInPool = false;
    };

    void walk(NodeId id, int poolDepth) {
        if (const auto* let = tree_.as<Let>(id)) {
            walkLet(*let, poolDepth);
        } else if (const auto* name = tree_.as<Name>(id)) {
            addUse(name->slot, id, std::nullopt);
            origins_[name->slot].readInPool |= poolDepth > origins_[name->slot].poolDepth;
        } else if (const NamedPool* named = namedPoolOf(tree_, id)) {
            addUse(named->slot, id, id);
            walkAll(parametersOf(tree_, id), poolDepth + 1);
        } else {
            const bool pool = tree_.as<Pool>(id) != nullptr || tree_.as<Matches>(id) != nullptr;
            walkAll(childrenOf(tree_[id]), poolDepth + (pool ? 1 : 0));
            listJoinedPools(id);
        }
    }

    /// A join such as `{p+q}` needs the dice themselves of each named pool in it.
    void listJoinedPools(NodeId id) {
        if (const Merge* merge = mergeOf(tree_, id)) {
            for (const NodeId term : merge->terms) {
                if (const NamedPool* named = namedPoolOf(tree_, term)) {
                    slots_[origins_[named->slot].root].askedInAdvance = false;
                }
            }
        }
    }

    void walkAll(const NodeList& nodes, int poolDepth) {
        for (const NodeId node : nodes) {
            walk(node, poolDepth);
        }
    }

    void walkLet(const Let& let, int poolDepth) {
        for (const auto& [slot, value] : let.bindings) {
            const auto* pool = tree_.as<Pool>(value);
            const NamedPool* named = pool != nullptr && !pool->successes ? namedPoolOf(tree_, value) : nullptr;
            if (named == nullptr) {
                walk(value, poolDepth);
                origins_[slot] = {slot, {}, poolDepth};
            } else {
                walkAll(parametersOf(tree_, value), poolDepth + 1);
                origins_[slot] = origins_[named->slot];
                origins_[slot].pools.push_back(value);
                slots_[slot].role = SlotInfo::Role::Alias;
                slots_[origins_[slot].root].role = SlotInfo::Role::Pool;
            }
            order[slot] = bound_++;
            values[slot] = value;
            lets[slot] = &let;
        }
        walk(let.body, poolDepth);
        for (const Let::Binding& binding : let.bindings) {
            SlotInfo& slot = slots_[binding.slot];
            if (slot.role == SlotInfo::Role::Number && slot.uses.size() < 2 && !origins_[binding.slot].readInPool) {
                slot.role = SlotInfo::Role::Inline;
            }
        }
    }

    void addUse(Slot slot, NodeId node, std::optional<NodeId> pool) {
        SlotInfo& root = slots_[origins_[slot].root];
        root.uses.push_back({node, origins_[slot].pools});
        if (pool) {
            root.uses.back().pools.push_back(*pool);
            root.role = SlotInfo::Role::Pool;
        }
    }

    const Tree& tree_;
    std::vector<SlotInfo>& slots_;
    std::vector<DiceOrigin> origins_;
    std::size_t bound_ = 0;
};

NodeInfo infoOf(const Tree& tree, NodeId id, const Dependencies& analysis) {
    NodeInfo info{.deterministic = true};
    for (const NodeId child : childrenOf(tree[id])) {
        info.deterministic = info.deterministic && analysis.nodes[child].deterministic;
        addNames(info.names, analysis.nodes[child].names);
    }
    if (const auto* name = tree.as<Name>(id)) {
        info = {analysis.slots[name->slot].role != SlotInfo::Role::Inline, {name->slot}};
    } else if (const NamedPool* named = namedPoolOf(tree, id)) {
        addNames(info.names, {named->slot});
    } else if (const auto* let = tree.as<Let>(id)) {
        info.deterministic = false;
        for (const Let::Binding& binding : let->bindings) {
            std::erase(info.names, binding.slot);
        }
    } else if (tree.as<Pool>(id) != nullptr && mergeOf(tree, id) == nullptr) { // a join rolls only if its terms do
        info.deterministic = false;
    }
    return info;
}

void markEarlyBindings(const Let& let, Dependencies& analysis) {
    std::vector<Slot> late;
    for (const auto& [slot, value] : let.bindings) {
        const auto isLate = [&](Slot name) { return std::ranges::find(late, name) != late.end(); };
        SlotInfo& info = analysis.slots[slot];
        info.early = info.role != SlotInfo::Role::Pool && std::ranges::none_of(analysis.nodes[value].names, isLate);
        if (!info.early) {
            late.push_back(slot);
        }
    }
}

void analyse(const Tree& tree, NodeId id, Dependencies& analysis) {
    for (const NodeId child : childrenOf(tree[id])) {
        analyse(tree, child, analysis);
    }
    analysis.nodes[id] = infoOf(tree, id, analysis);
    if (const auto* let = tree.as<Let>(id)) {
        markEarlyBindings(*let, analysis);
    }
}

/// Decides which queries about one named pool can be asked at once, and which must wait for the answers to those.
class QueryScheduler {
public:
    QueryScheduler(const Tree& tree, Dependencies& analysis, const UseFinder& found, Slot slot)
        : tree_(tree), analysis_(analysis), found_(found), slot_(slot), info_(analysis.slots[slot]) {}

    void schedule() {
        for (Use& use : info_.uses) {
            use.followUp = !std::ranges::all_of(numbersIn(use), [&](NodeId id) { return knownBefore(id); });
            if (!use.followUp) {
                firstUses_.insert(use.node);
            }
        }
        for (const Use& use : info_.uses) {
            for (const NodeId id : numbersIn(use)) {
                info_.askedInAdvance = info_.askedInAdvance && knownFromFirstUses(id);
                std::vector<Slot> names = analysis_.nodes[id].names;
                std::erase_if(names, [&](Slot name) { return !boundBefore(name); });
                addNames(info_.names, names);
            }
        }
    }

private:
    [[nodiscard]] NodeList numbersIn(const Use& use) const {
        NodeList all;
        for (const NodeId pool : use.pools) {
            std::ranges::copy(parametersOf(tree_, pool), std::back_inserter(all));
        }
        return all;
    }

    [[nodiscard]] bool boundBefore(Slot name) const {
        return found_.order[name] < found_.order[slot_] ||
               (found_.lets[name] == found_.lets[slot_] && analysis_.slots[name].early);
    }

    [[nodiscard]] bool knownBefore(NodeId id) const {
        const NodeInfo& node = analysis_.nodes[id];
        return node.deterministic && std::ranges::all_of(node.names, [&](Slot name) { return boundBefore(name); });
    }

    [[nodiscard]] bool knownFromFirstUses(NodeId id) const {
        if (knownBefore(id) || firstUses_.contains(id)) {
            return true;
        }
        const bool readsName = tree_.as<Name>(id) != nullptr || namedPoolOf(tree_, id) != nullptr;
        return analysis_.nodes[id].deterministic && !readsName &&
               std::ranges::all_of(childrenOf(tree_[id]), [&](NodeId child) { return knownFromFirstUses(child); });
    }

    const Tree& tree_;
    const Dependencies& analysis_;
    const UseFinder& found_;
    Slot slot_;
    SlotInfo& info_;
    std::set<NodeId> firstUses_;
};

} // namespace

Dependencies::Dependencies(const Tree& tree) : slots(tree.slotNames.size()) {
    std::optional<UseFinder> found;
    if (!slots.empty()) {
        found.emplace(tree, slots);
    }
    nodes.resize(tree.nodes.size());
    analyse(tree, tree.root, *this);
    for (Slot slot = 0; slot < slots.size(); ++slot) {
        slots[slot].names = nodes[found->values[slot]].names;
        if (slots[slot].role == SlotInfo::Role::Pool) {
            QueryScheduler(tree, *this, *found, slot).schedule();
        }
    }
}

std::vector<NodeId> childrenOf(const Node& node) {
    return std::visit(
        Overloaded{[](const Pool& pool) { return childrenOfPool(pool); },
                   [](const Unary& unary) { return NodeList{unary.operand}; },
                   [](const Logic& logic) { return logic.operands; },
                   [](const If& fork) { return NodeList{fork.condition, fork.then, fork.otherwise}; },
                   [](const Matches& matches) { return NodeList{matches.pool, matches.rank}; },
                   [](const Chain& chain) {
                       NodeList list{chain.first};
                       std::ranges::transform(chain.steps, std::back_inserter(list), &Chain::Step::operand);
                       return list;
                   },
                   [](const Let& let) {
                       NodeList list{let.body};
                       std::ranges::transform(let.bindings, std::back_inserter(list), &Let::Binding::value);
                       return list;
                   },
                   [](const auto&) { return NodeList{}; }},
        node.form);
}

std::vector<NodeId> parametersOf(const Tree& tree, NodeId node) {
    if (const auto* matches = tree.as<Matches>(node)) {
        NodeList list = parametersOf(tree, matches->pool);
        list.push_back(matches->rank);
        return list;
    }
    const Pool& pool = *tree.as<Pool>(node);
    NodeList list;
    if (const auto* merge = std::get_if<Merge>(&pool.source)) {
        for (const NodeId term : merge->terms) {
            addOwnParameters(list, *tree.as<Pool>(term));
        }
    }
    addOwnParameters(list, pool);
    return list;
}

const NamedPool* namedPoolOf(const Tree& tree, NodeId node) {
    const auto* matches = tree.as<Matches>(node);
    const auto* pool = tree.as<Pool>(matches != nullptr ? matches->pool : node);
    return pool != nullptr ? std::get_if<NamedPool>(&pool->source) : nullptr;
}

const Merge* mergeOf(const Tree& tree, NodeId node) {
    const auto* pool = tree.as<Pool>(node);
    return pool != nullptr ? std::get_if<Merge>(&pool->source) : nullptr;
}

} // namespace dice::detail::eval
