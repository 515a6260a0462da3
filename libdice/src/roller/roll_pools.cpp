#include "roller/roller.hpp"

#include "roll/batch.hpp"

namespace dice::detail::roller {

std::int64_t Roller::valueOf(NodeId id, const Pool& pool) {
    const std::size_t first = work_.members.size();
    const std::size_t kinds = work_.kinds.size();
    pushModified(id, pool);
    const std::int64_t value = pool.successes ? count(first, *pool.successes) : sum(id, first);
    work_.members.resize(first);
    work_.kinds.resize(kinds);
    return value;
}

void Roller::pushPool(NodeId id) {
    if (trace_ != nullptr) {
        trace_->open(id);
    }
    pushModified(id, *tree_.as<Pool>(id));
    if (trace_ != nullptr) {
        trace_->close(0);
    }
}

void Roller::pushModified(NodeId id, const Pool& pool) {
    const std::size_t first = work_.members.size();
    std::visit([&](const auto& source) { this->push(id, source); }, pool.source);
    for (const Modifier& modifier : pool.modifiers) {
        spendSteps(1 + work_.members.size() - first);
        std::visit([&](const auto& kind) { this->modify(id, first, kind); }, modifier);
    }
    for (const Mark& mark : pool.marks) {
        flag(first, mark);
    }
}

void Roller::push(NodeId id, const Dice& dice) {
    const std::uint64_t number = countOf(dice.count, Fault::NegativeCount);
    Kind kind{id, 0, nullptr};
    if (const auto* numbered = std::get_if<NumberedFaces>(&dice.faces)) {
        kind.places = evaluate(numbered->size);
        check(numbered->size, kind.places < 1 ? Fault::NoFaces : Fault::None);
    } else {
        kind.table = &compiled_.faceTables.at(id);
        kind.places = kind.table->places();
    }
    spendDice(number);
    const std::uint32_t index = addKind(kind);
    const auto places = static_cast<std::uint64_t>(kind.places);
    if (trace_ != nullptr || kind.table != nullptr) {
        roll::forEachFace(rng_, places, number,
                          [&](std::int64_t place) { work_.members.push_back(dieOf(index, place)); });
        return;
    }
    // Writing the members in place is markedly faster than pushing each.
    work_.members.resize(work_.members.size() + static_cast<std::size_t>(number));
    auto member = work_.members.end() - static_cast<std::ptrdiff_t>(number);
    roll::forEachFace(rng_, places, number, [&](std::int64_t face) { *member++ = {face, index, noStep}; });
}

void Roller::push(NodeId /*id*/, const Totals& totals) {
    spendDice(totals.members.size());
    for (const NodeId member : totals.members) {
        work_.members.push_back(totalOf(addKind({member, 0, nullptr})));
    }
}

void Roller::push(NodeId /*id*/, const Repeat& repeat) {
    std::uint64_t number = countOf(repeat.count, Fault::NegativeCount);
    spendDice(number);
    for (const std::uint32_t kind = addKind({repeat.body, 0, nullptr}); number > 0; --number) {
        work_.members.push_back(totalOf(kind));
    }
}

void Roller::push(NodeId /*id*/, const Merge& merge) {
    for (const NodeId term : merge.terms) {
        pushPool(term);
    }
}

void Roller::push(NodeId id, const NamedPool& named) {
    const Workspace::Named slot = work_.slots[named.slot];
    spendDice(slot.end - slot.first);
    for (std::size_t index = slot.first; index < slot.end; ++index) {
        Member copy = work_.members[index];
        if (trace_ != nullptr) {
            trace_->addLeaf(
                {.kind = Step::Kind::Copy, .node = id, .original = copy.step, .face = copy.value, .value = copy.value});
            copy.step = trace_->latest();
        }
        work_.members.push_back(copy);
    }
}

std::int64_t Roller::sum(NodeId id, std::size_t first) const {
    // Wrapping up and wrapping down cancel, so only the sum itself can overflow, whatever the order of the dice.
    std::int64_t total = 0;
    std::int64_t wraps = 0;
    for (const Member& member : std::span(work_.members).subspan(first)) {
        if (arithmetic::Overflow::add(total, member.value, total)) [[unlikely]] {
            wraps += member.value > 0 ? 1 : -1;
        }
    }
    check(id, wraps != 0 ? Fault::Overflow : Fault::None);
    return total;
}

std::int64_t Roller::count(std::size_t first, const Successes& successes) {
    const std::int64_t target = evaluate(successes.success.operand);
    const std::int64_t failure = successes.failure ? evaluate(successes.failure->operand) : 0;
    std::int64_t total = 0;
    for (const Member& member : std::span(work_.members).subspan(first)) {
        const bool fails = successes.failure && arithmetic::holds(successes.failure->relation, member.value, failure);
        const int score =
            (arithmetic::holds(successes.success.relation, member.value, target) ? 1 : 0) - (fails ? 1 : 0);
        total += score;
        if (trace_ != nullptr) {
            (*trace_)[member.step].successes = static_cast<std::int8_t>(score);
        }
    }
    return total;
}

std::uint32_t Roller::addKind(const Kind& kind) {
    work_.kinds.push_back(kind);
    return static_cast<std::uint32_t>(work_.kinds.size() - 1);
}

Roller::Member Roller::dieOf(std::uint32_t kind, std::int64_t place) {
    const Kind& die = work_.kinds[kind];
    const std::int64_t face = die.table != nullptr ? die.table->faceAt(place) : place;
    if (trace_ == nullptr) {
        return {face, kind, noStep};
    }
    trace_->addLeaf({.kind = Step::Kind::Die, .node = die.node, .size = die.places, .face = face, .value = face});
    return {face, kind, trace_->latest()};
}

Roller::Member Roller::totalOf(std::uint32_t kind) {
    const std::int64_t value = evaluate(work_.kinds[kind].node);
    if (trace_ == nullptr) {
        return {value, kind, noStep};
    }
    (*trace_)[trace_->latest()].kind = Step::Kind::Total;
    return {value, kind, trace_->latest()};
}

Roller::Member Roller::fresh(const Member& origin) {
    spendDice(1);
    if (trace_ != nullptr) {
        trace_->placeNextAfter(origin.step);
    }
    const auto places = static_cast<std::uint64_t>(work_.kinds[origin.kind].places);
    return places == 0 ? totalOf(origin.kind)
                       : dieOf(origin.kind, static_cast<std::int64_t>(drawBelow(rng_, places)) + 1);
}

} // namespace dice::detail::roller
