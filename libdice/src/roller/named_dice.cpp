// A die under a `let` name is rolled in one place, and kept, dropped or scored in others. This walks each `let` of a
// trace backwards, from its body to its first binding, so that all readings of a name are seen before its dice.
#include "roller/trace.hpp"

#include <algorithm>

namespace dice::detail::roller {
namespace {

class NamedDice {
public:
    NamedDice(const Tree& tree, Trace& trace) : tree_(tree), trace_(trace), readings_(tree.slotNames.size()) {}

    /// `kept` says whether the steps that enclose this one count.
    void settle(StepId id, bool kept) {
        const Step& step = trace_[id];
        if (step.kind == Step::Kind::Die) {
            return;
        }
        if (step.kind == Step::Kind::Copy) {
            Step& original = trace_[step.original];
            original.copyKept = original.copyKept || kept;
            if (const std::int8_t score = step.successes != 0 ? step.successes : step.copySuccesses;
                original.copySuccesses == 0) {
                original.copySuccesses = score;
            }
        } else if (const auto* let = tree_.as<Let>(step.node)) {
            settleLet(*let, step, kept);
        } else if (const auto* name = tree_.as<Name>(step.node)) {
            readings_[name->slot].any = true;
            readings_[name->slot].keptWhole |= kept;
        } else {
            const auto* pool = tree_.as<Pool>(step.node);
            if (const auto* named = pool != nullptr ? std::get_if<NamedPool>(&pool->source) : nullptr) {
                readings_[named->slot].any = true;
            }
            settleChildren(step, kept);
        }
    }

private:
    struct Readings {
        bool any = false;
        bool keptWhole = false; ///< The name was read as a number, somewhere that counts.
    };

    void settleChildren(const Step& step, bool kept) {
        bool counts = kept;
        for (StepId id = step.firstChild; id != noStep; id = trace_[id].next) {
            if (const Step& child = trace_[id]; !child.compounded) {
                counts = kept && !child.dropped && !child.rerolled && !child.discarded;
            }
            settle(id, counts);
        }
    }

    void settleLet(const Let& let, const Step& step, bool kept) {
        std::vector<StepId> values;
        StepId body = step.firstChild;
        for (const Let::Binding& binding : let.bindings) {
            readings_[binding.slot] = {};
            values.push_back(body);
            body = trace_[body].next;
        }
        settle(body, kept);
        for (std::size_t i = values.size(); i-- > 0;) {
            if (const Readings readings = readings_[let.bindings[i].slot]; readings.any && !readings.keptWhole) {
                discardUnlessCopied(trace_[values[i]]);
            }
            settle(values[i], kept && !trace_[values[i]].discarded);
        }
    }

    void discardUnlessCopied(Step& value) {
        const auto* pool = tree_.as<Pool>(value.node);
        if (pool == nullptr || pool->successes) {
            value.discarded = true;
            return;
        }
        const auto* merge = std::get_if<Merge>(&pool->source);
        for (StepId id = value.firstChild; id != noStep; id = trace_[id].next) {
            if (Step& child = trace_[id]; child.kind != Step::Kind::Node) {
                child.discarded = !child.copyKept && !child.compounded;
            } else if (merge != nullptr && std::ranges::binary_search(merge->terms, child.node)) {
                discardUnlessCopied(child);
            }
        }
    }

    const Tree& tree_;
    Trace& trace_;
    std::vector<Readings> readings_; ///< by slot
};

} // namespace

void settleNamedDice(const Tree& tree, Trace& trace) {
    if (!tree.slotNames.empty()) {
        NamedDice(tree, trace).settle(noStep, true);
    }
}

} // namespace dice::detail::roller
