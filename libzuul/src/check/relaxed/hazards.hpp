// The relaxation cannot die, so its plans would walk into every trap. A *hazard* is an every-turn rule that kills or
// removes a player who is in some room or holds some thing, or takes that thing away. A move that needs the room or the
// thing also asks for the rest of that rule's `when` to fail. Likewise a move whose own rule can kill asks for the
// steps that do so to be skipped. It can pay a penalty instead, so hazards guide the search but rule nothing out.
#pragma once

#include "check/relaxed/builder.hpp"

namespace zuul::detail::check::relaxed {

class Hazards {
public:
    /// The model and the builder must outlive it.
    Hazards(const Model& model, Builder& builder);

    /// The node at which a move has been made with care for the hazards of its room and of the things that `when`
    /// needs.
    NodeId guard(NodeId move, RoomId room, const Condition& when);
    /// Likewise for a move by a rule, with care for the rule's own effects too.
    NodeId guard(NodeId move, RoomId room, const Rule& rule);

private:
    [[nodiscard]] bool kills(const Effect& effect) const;
    NodeId anyOrPenalty(std::vector<NodeId> guards, bool isByChance);
    void note(const Rule& rule);

    const Model* model_;
    Builder* builder_;
    std::vector<bool> isDeadly_; ///< By room: a player who comes there loses.
    std::map<RoomId, std::vector<NodeId>> roomGuards_;
    std::map<ThingId, std::vector<NodeId>> thingGuards_;
};

} // namespace zuul::detail::check::relaxed
