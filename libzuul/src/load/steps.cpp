// Compiles what a rule does: its `do`, its `say` and the steps of its `then`. Steps become jumps among the rule's
// effects, so that those are one flat list however deeply the steps nest.
#include "load/fields.hpp"

#include <utility>

namespace zuul::detail::load {
namespace {

constexpr auto stepKeys = std::to_array<std::string_view>({"when", "do", "say", "then", "else"});

bool endsGame(const Model& model, const Effect& effect) {
    return effect.kind == Effect::Kind::Set && effect.subject == model.fate;
}

class StepLoader {
public:
    StepLoader(Loader& loader, Rule& rule) : loader_(&loader), rule_(&rule) {}

    /// Adds the effects of `do`, and returns whether they end the game.
    bool addEffects(const Fields& fields) {
        bool ends = false;
        for (const Node* effect : fields.strings("do")) {
            if (ends) {
                loader_->report(effect->line, fmt::format("{} would never happen; put `win` or `lose` last in `do`",
                                                          quote(effect->text)));
            }
            const std::size_t before = size();
            parseEffect(*loader_, effect->text, effect->line, *rule_);
            ends = size() > before && endsGame(loader_->model, rule_->effects.back());
        }
        fields.allowOnly("then", !ends, "the game is over after `win` or `lose`");
        return ends;
    }

    void addText(Text text) {
        if (!text.empty()) {
            rule_->effects.push_back({.kind = Effect::Kind::Say, .text = std::move(text)});
        }
    }

    void addSteps(const Fields& owner, std::string_view key) {
        if (const Node* steps = owner.find(key)) {
            for (const Node& step : steps->items()) {
                addStep(Fields(*loader_, step, "a step", stepKeys));
            }
        }
    }

private:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rule_->effects.size()); }

    /// Until its target is set, the jump leads past the last effect.
    std::uint32_t addJumpUnless(Condition condition) {
        rule_->effects.push_back({.kind = Effect::Kind::JumpUnless, .condition = std::move(condition)});
        return size() - 1;
    }

    void addStep(const Fields& step) {
        step.allowOnly("else", step.has("when"), "it goes with `when`");
        const std::uint32_t test = step.has("when") ? addJumpUnless(step.condition("when", Allowed::Rolls)) : none;
        const int score = std::exchange(rule_->score, 0);
        const bool ends = addEffects(step);
        if (std::exchange(rule_->score, score) != 0) {
            loader_->report(step.lineOf("do"),
                            "a step cannot score; let it set a flag, and score in a rule that tests it");
        }
        addText(step.text("say"));
        if (ends) {
            addJumpUnless(Condition::never());
        }
        addSteps(step, "then");
        const std::uint32_t overElse = step.has("else") ? addJumpUnless(Condition::never()) : none;
        land(test);
        addSteps(step, "else");
        land(overElse);
    }

    /// Makes the jump, if there is one, lead to the next effect that is added.
    void land(std::uint32_t jump) {
        if (jump != none) {
            rule_->effects[jump].other = size();
        }
    }

    Loader* loader_;
    Rule* rule_;
};

} // namespace

void loadSteps(Loader& loader, const Fields& fields, Rule& rule) {
    StepLoader steps(loader, rule);
    steps.addEffects(fields);
    if (fields.has("say")) {
        rule.say = fields.text("say");
    }
    if (fields.has("then")) {
        steps.addText(std::exchange(rule.say, {}));
        steps.addSteps(fields, "then");
    }
}

void expandFate(Model& model) {
    if (model.fate == none) {
        return;
    }
    std::vector<Ending> endings;
    for (Rule& rule : model.rules) {
        for (const Effect& effect : rule.effects) {
            const bool wins = effect.value == world::fateWon;
            if (endsGame(model, effect) && !world::contains(endings, wins, &Ending::win)) {
                endings.push_back({.when = Condition::equals(model.fate, effect.value),
                                   .win = wins,
                                   .generated = true,
                                   .name = wins ? "win" : "lose",
                                   .line = rule.line});
            }
        }
        if (rule.trigger != Trigger::On) {
            rule.when = {.kind = Condition::Kind::And,
                         .parts = {Condition::equals(model.fate, 0), std::move(rule.when)}};
        }
    }
    model.endings.insert(model.endings.begin(), endings.begin(), endings.end());
}

} // namespace zuul::detail::load
