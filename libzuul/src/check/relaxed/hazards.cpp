#include "check/relaxed/hazards.hpp"

namespace zuul::detail::check::relaxed {
namespace {

/// What a relaxed plan pays for ignoring a hazard that it cannot guard against more cheaply.
constexpr std::uint32_t hazardPenalty = 100;
constexpr std::uint32_t riskPenalty = 30; ///< For a hazard that strikes by chance.

bool loses(const Model& model, const Effect& effect) {
    return effect.kind == Effect::Kind::Set && effect.subject == model.fate && effect.value == world::fateLost;
}

/// The conjuncts, but for the one by which the loader stops rules once the game is won or lost.
Conjuncts listOwnConjuncts(const Model& model, const Condition& when) {
    Conjuncts conjuncts = listConjuncts(when);
    std::erase_if(conjuncts, [&](const Condition* part) {
        return part->kind == Condition::Kind::Compare && part->subject == model.fate;
    });
    return conjuncts;
}

} // namespace

Hazards::Hazards(const Model& model, Builder& builder)
    : model_(&model), builder_(&builder), isDeadly_(model.rooms.size()) {
    const auto noteLoss = [&](const Condition& when) {
        const Conjuncts conjuncts = listOwnConjuncts(model, when);
        if (const RoomId room = builder.roomOf(when);
            room != none && conjuncts.size() == 1 && conjuncts.front()->kind == Condition::Kind::Compare) {
            isDeadly_[room] = true;
        }
    };
    for (const Ending& ending : model.endings) {
        if (!ending.win) {
            noteLoss(ending.when);
        }
    }
    for (const RuleId id : model.everyTurnRules) {
        const Rule& rule = model.rules[id];
        note(rule);
        if (std::ranges::any_of(rule.effects, [&](const Effect& effect) { return loses(model, effect); })) {
            noteLoss(rule.when);
        }
    }
}

bool Hazards::kills(const Effect& effect) const {
    return loses(*model_, effect) ||
           (effect.kind == Effect::Kind::Go &&
            std::ranges::all_of(effect.places, [&](Place place) { return isDeadly_[roomAt(place)]; }));
}

NodeId Hazards::anyOrPenalty(std::vector<NodeId> guards, bool isByChance) {
    guards.push_back(builder_->add({.needed = 0, .moves = isByChance ? riskPenalty : hazardPenalty}));
    return builder_->anyOf(std::move(guards));
}

void Hazards::note(const Rule& rule) {
    const Conjuncts conjuncts = listOwnConjuncts(*model_, rule.when);
    const RoomId room = builder_->roomOf(rule.when);
    const auto anchor = std::ranges::find_if(conjuncts, [&](const Condition* part) {
        return room != none ? builder_->roomOf(*part) == room : thingHeldBy(*model_, *part) != none;
    });
    if (anchor == conjuncts.end()) {
        return;
    }
    const ThingId thing = room != none ? none : thingHeldBy(*model_, **anchor);
    const auto harms = [&](const Effect& effect) {
        return effect.kind == Effect::Kind::Go || (world::movesThing(effect) && effect.subject == thing) ||
               loses(*model_, effect);
    };
    const auto branch = std::ranges::find(rule.effects, Effect::Kind::JumpUnless, &Effect::kind);
    std::vector<NodeId> guards;
    for (const Condition* part : conjuncts) {
        if (!world::hasRoll(*model_, *part) && (part != *anchor || part->kind == Condition::Kind::Here)) {
            guards.push_back(builder_->condition(*part, false, room));
        }
    }
    if (!guards.empty() && std::any_of(rule.effects.begin(), branch, harms)) {
        (room != none ? roomGuards_[room] : thingGuards_[thing])
            .push_back(anyOrPenalty(std::move(guards), world::hasRoll(*model_, rule.when)));
    }
}

NodeId Hazards::guard(NodeId move, RoomId room, const Condition& when) {
    std::vector<NodeId> needs = roomGuards_[room];
    for (const Condition* part : listConjuncts(when)) {
        std::ranges::copy(thingGuards_[thingHeldBy(*model_, *part)], std::back_inserter(needs));
    }
    needs.push_back(move);
    return builder_->allOf(needs);
}

NodeId Hazards::guard(NodeId move, RoomId room, const Rule& rule) {
    std::vector<NodeId> needs{guard(move, room, rule.when)};
    std::vector<const Effect*> jumps; // Those that can skip the current effect.
    for (std::size_t index = 0; index < rule.effects.size(); ++index) {
        const Effect& effect = rule.effects[index];
        std::erase_if(jumps, [&](const Effect* jump) { return jump->other <= index; });
        if (effect.kind == Effect::Kind::JumpUnless && effect.other != none) {
            jumps.push_back(&effect);
        } else if (kills(effect)) {
            std::vector<NodeId> guards(jumps.size());
            std::ranges::transform(jumps, guards.begin(), [&](const Effect* jump) {
                return builder_->condition(jump->condition, false, room);
            });
            needs.push_back(anyOrPenalty(std::move(guards), false));
        }
    }
    return builder_->allOf(needs);
}

} // namespace zuul::detail::check::relaxed
