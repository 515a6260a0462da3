// Grounding by symbolic execution: finds what each part of a turn does by running step() on a partial state.
//
// Every variable starts with its whole domain open, and the part is played on one sample state while a Watcher sees
// each read. At the first read whose result the open values do not determine, they are split into groups that do, and
// the part is replayed for each group. A comparison makes two groups. Any other read makes one for each value, except
// that the rooms where a thing may lie form one group, apart from the player's room and its starting room. The cost is
// one turn for each execution path through the part, however many states there are.
//
// Each part is played in a copy of the world without the other parts, so that the numbers of their paths add up instead
// of multiplying. In that copy the load limit and capacities always pass; a leaf records them as a LimitTest. A rule
// that counts the things in a place, or has the effect `take` under a load limit, would read every thing's place. A
// count does so, if that makes few enough paths. Otherwise each answer is tried, like an outcome of chance, and the
// task is then inexact.
#include "check/task/grounding.hpp"
#include "check/task/arrival_memo.hpp"
#include "check/task/ground_actions.hpp"
#include "check/task/stand_in.hpp"
#include "check/task/value_groups.hpp"
#include "play/actions.hpp"
#include "play/step.hpp"

#include <set>
#include <utility>

namespace zuul::detail::check::task {
namespace {

Value greatestLoad(const Model& model) {
    return model.maxLoadCounter == none ? model.maxLoad : model.variables[model.maxLoadCounter].max;
}

class Grounder final : world::Watcher, world::Chance {
public:
    /// With `tallies`, it counts things one by one, and gives up early, or as soon as it has to guess all the same.
    Grounder(const Model& model, const Facts& facts, const State& initial, const ChanceOutcomes& rolls, bool tallies,
             Budget& budget)
        : real_(model), facts_(facts), budget_(budget), tallies_(tallies),
          model_(withLimitsThatPass(tallies ? withCountsAsTallies(model, facts, initial) : model)), state_(initial),
          chance_(rolls), written_(model.variables.size()) {
        for (VarId variable = 0; variable < facts.variableCount(); ++variable) {
            open_.push_back(facts.domainOf(variable));
            if (facts.isLive(variable) && facts.thingOf(variable) != none) {
                state_.set(variable, nowhere);
            }
        }
        state_.set(endingVar, 0);
        model_.everyTurnRules.clear();
        model_.endings.clear();
        turn_.goesOn = [this](const play::Arrival& arrival) { return goesOn(arrival); };
    }

    [[nodiscard]] Model& model() { return model_; }
    [[nodiscard]] bool gaveUp() const {
        return tallies_ ? hasGuessed_ || turns_ > maxTallyingTurns : turns_ > maxGroundingTurns;
    }
    [[nodiscard]] bool hasGuessed() const { return hasGuessed_; }
    /// The most room changes in one execution since the last call. A turn that ran away counts too.
    int takeMostArrivals() { return std::exchange(mostArrivals_, 0); }

    /// The rules that fired in courses that were abandoned, and so are in no leaf.
    [[nodiscard]] const std::set<RuleId>& firedInLoops() const { return firedInLoops_; }

    /// Adds the part and its decision tree to the forest, unless the tree is empty.
    void ground(DecisionForest& forest, TurnPart part, const Action& action, bool keepsIdle) {
        forest_ = &forest;
        action_ = action;
        keepsIdle_ = keepsIdle;
        ending_ = part.ending;
        memo_.clear();
        const NodeId root = explore();
        if (root != nothing) {
            forest.roots.push_back(root);
            forest.keepsIdle.push_back(keepsIdle);
            forest.outline.parts.push_back(std::move(part));
        }
    }

private:
    /// The first read in an execution that the partial state did not determine: of a variable, or else of chance.
    struct BranchPoint {
        bool met = false;
        Read read{};
        std::size_t answers = 0; ///< For chance, the number of outcomes.
    };

    /// Records the read as the branch point if it is the first whose open values fall into several groups. A value
    /// that is copied into another variable is a group by itself.
    void noteRead(VarId variable, const Condition* test, bool isCopied = false) {
        const FactList& open = open_[variable];
        if (branchPoint_.met || open.size() < 2 || written_[variable]) {
            return;
        }
        Read read{variable, test};
        if (const ThingId thing = facts_.thingOf(variable); thing != none && !isCopied) {
            const bool roomIsKnown = written_[roomVar] || open_[roomVar].size() == 1;
            read.toldApart = {roomIsKnown ? inRoom(static_cast<RoomId>(state_.values()[roomVar])) : nowhere,
                              model_.startPlace(thing)};
        }
        if (splits(facts_, read, open)) {
            branchPoint_ = {true, read};
        }
    }

    void read(VarId variable) override { noteRead(variable, nullptr); }
    void compared(VarId variable, const Condition& test) override { noteRead(variable, &test); }

    void copied(VarId variable) override { noteRead(variable, nullptr, true); }

    std::size_t guess(std::size_t answers) override {
        hasGuessed_ = true;
        return answers < 2 ? 0 : pick(answers);
    }

    void wrote(VarId variable, Value) override {
        arrivals_ += variable == roomVar ? 1 : 0;
        if (!written_[variable]) {
            written_[variable] = true;
            writtenList_.push_back(variable);
        }
    }

    void weighed(Place) override { limit_.lifted = action_.first; }
    void counted(Place place) override { limit_.filled = place; }

    template <typename Answer>
    auto ask(Answer answer) {
        const std::size_t known = chance_.script().size();
        const auto result = answer();
        if (!branchPoint_.met && chance_.script().size() > known) {
            branchPoint_ = {.met = true, .answers = chance_.script().back().count};
        }
        return result;
    }

    bool passes(RollId roll) override {
        return ask([&] { return chance_.passes(roll); });
    }

    std::int64_t total(RollId roll) override {
        return ask([&] { return chance_.total(roll); });
    }

    bool reaches(RollId roll, world::Comparison comparison, Value target) override {
        return ask([&] { return chance_.reaches(roll, comparison, target); });
    }

    std::size_t pick(std::size_t count) override {
        return ask([&] { return chance_.pick(count); });
    }

    /// Past a branch point the execution is discarded, so it is cut short.
    bool goesOn(const play::Arrival& arrival) {
        if (branchPoint_.met) {
            return false;
        }
        if (memo_.admits(arrival, state_, writtenList_, chance_, {limit_.lifted, limit_.filled})) {
            return true;
        }
        firedInLoops_.insert(turn_.fired.begin(), turn_.fired.end());
        mostArrivals_ = play::maxArrivalsPerTurn + 1; // The loop may have no way out.
        return false;
    }

    /// Plays the part on the sample state. Returns the leaf, unless it met a branch point or the result is `nothing`.
    std::optional<DecisionNode> play() {
        ++turns_;
        budget_.spend();
        branchPoint_ = {};
        limit_ = {};
        arrivals_ = 0;
        const std::size_t answered = chance_.script().size();
        std::optional<DecisionNode> leaf;
        state_.watch(this);
        if (!play::needsGrabFirst(model_, state_, action_)) {
            play::step(model_, state_, action_, *this, turn_);
            turns_ += turn_.outcome == play::Turn::Outcome::Runaway ? static_cast<std::size_t>(arrivals_) : 0;
            leaf = branchPoint_.met ? std::nullopt : readLeaf();
            state_.takeBack(turn_.changes);
        }
        state_.watch(nullptr);
        for (const VarId variable : writtenList_) {
            written_[variable] = false;
        }
        writtenList_.clear();
        chance_.script().resize(answered);
        chance_.rewind();
        return leaf;
    }

    std::optional<DecisionNode> readLeaf() {
        mostArrivals_ = std::max(mostArrivals_, arrivals_);
        if (!turn_.wasPlayed()) {
            return std::nullopt;
        }
        if (!keepsIdle_ && limit_.lifted != none && real_.things[limit_.lifted].weight > greatestLoad(real_) &&
            !isThing(facts_.valueOf(open_[locationVar(limit_.lifted)].front()))) {
            return std::nullopt; // The thing is too heavy even for empty hands, and is not inside a carried bag.
        }
        DecisionNode leaf{.limit = limit_, .fired = turn_.fired};
        for (const VarId variable : writtenList_) {
            if (facts_.isLive(variable)) {
                const Value value = variable == endingVar ? static_cast<Value>(ending_) + 1 : state_.values()[variable];
                leaf.effects.push_back(facts_.find(variable, value));
            }
        }
        std::ranges::sort(leaf.effects);
        return keepsIdle_ || !leaf.effects.empty() || !leaf.fired.empty() ? std::optional(leaf) : std::nullopt;
    }

    /// Builds the decision tree for the current partial state.
    NodeId explore() {
        if (gaveUp()) {
            return nothing;
        }
        std::optional<DecisionNode> node = play();
        if (const BranchPoint point = branchPoint_; point.met) {
            node = point.read.variable == none ? splitChance(point.answers) : splitVariable(point.read);
            if (node->branches.empty()) {
                return nothing;
            }
        }
        if (!node) {
            return nothing;
        }
        turns_ += storageCost;
        forest_->nodes.push_back(std::move(*node));
        return static_cast<NodeId>(forest_->nodes.size() - 1);
    }

    void exploreBranch(DecisionNode& node, const FactList& facts) {
        if (const NodeId child = explore(); child != nothing) {
            turns_ += facts.size() / factsPerTurn;
            node.branches.push_back({facts, child});
        } else {
            node.complete = false;
        }
    }

    DecisionNode splitChance(std::size_t answers) {
        DecisionNode node;
        for (std::size_t index = 0; index < answers; ++index) {
            chance_.script().push_back({index, answers});
            exploreBranch(node, {});
            chance_.script().pop_back();
        }
        return node;
    }

    DecisionNode splitVariable(const Read& read) {
        const VarId variable = read.variable;
        const ThingId thing = facts_.thingOf(variable);
        const Value sample = state_.values()[variable];
        FactList open = std::move(open_[variable]);
        DecisionNode node{.variable = variable};
        const ArrivalMemo memo = memo_;
        for (FactList& group : listGroups(facts_, read, open)) {
            // The sample takes the group's last value, so it puts a thing inside another only when that is its one open
            // value. A place that would put the thing inside itself occurs in no state, and is skipped.
            if (const Value value = facts_.valueOf(group.back());
                thing == none || !world::encloses(state_, thing, value)) {
                open_[variable] = std::move(group);
                state_.set(variable, value);
                exploreBranch(node, open_[variable]);
                memo_ = memo; // What one branch has followed, it has followed only for its own values.
            }
        }
        state_.set(variable, sample);
        open_[variable] = std::move(open);
        return node;
    }

    // Stored nodes and facts are charged as turns played, so that one limit bounds both time and memory.
    static constexpr std::size_t storageCost = 8;
    static constexpr std::size_t factsPerTurn = 8;

    const Model& real_;
    const Facts& facts_;
    Budget& budget_;
    bool tallies_;
    Model model_;
    State state_; ///< The sample state, in which each variable has one of its open values.
    ScriptedChance chance_;
    std::vector<FactList> open_; ///< For each variable, the values that it may still have.
    std::size_t turns_ = 0;
    int mostArrivals_ = 0;
    bool hasGuessed_ = false;
    std::set<RuleId> firedInLoops_;

    // The part being grounded.
    DecisionForest* forest_ = nullptr;
    Action action_;
    bool keepsIdle_ = false;
    std::uint32_t ending_ = none;
    ArrivalMemo memo_;

    // The execution in progress.
    play::Turn turn_;
    BranchPoint branchPoint_;
    LimitTest limit_;
    int arrivals_ = 0;
    std::vector<bool> written_;
    std::vector<VarId> writtenList_;
};

bool idlingNeverMatters(const Model& model) {
    return std::ranges::all_of(model.everyTurnRules, [&](RuleId id) { return model.rules[id].effects.empty(); }) &&
           std::ranges::none_of(model.endings,
                                [&](const Ending& ending) { return world::hasRoll(model, ending.when); });
}

/// Makes each every-turn rule a part, up to the first that can move the player. That rule and all later ones form one
/// part, because the Enter rules of the new room run only after them. A world without Enter rules needs no such part.
std::vector<TurnPart> listTicks(const Model& model) {
    std::vector<TurnPart> ticks;
    const bool hasEnterRules = world::contains(model.rules, Trigger::Enter, &Rule::trigger);
    bool mayHaveArrived = false;
    for (const RuleId id : model.everyTurnRules) {
        if (!mayHaveArrived) {
            ticks.push_back({.kind = TurnPart::Kind::Tick});
        }
        ticks.back().rules.push_back(id);
        mayHaveArrived =
            mayHaveArrived || (hasEnterRules && std::ranges::any_of(model.rules[id].effects, world::movesPlayer));
    }
    return ticks;
}

std::optional<DecisionForest> groundParts(const Model& model, const Facts& facts, const State& initial,
                                          const ChanceOutcomes& rolls, bool tallies, Budget& budget) {
    DecisionForest forest{.outline = {.model = &model, .facts = &facts}};
    Task& outline = forest.outline;
    const std::optional<Action> idle = play::findIdleCommand(model);
    outline.mayEndInitially = mayEndAt(model, initial, rolls);
    outline.idleIsFree = idle || (idlingNeverMatters(model) && !outline.mayEndInitially);

    Grounder grounder(model, facts, initial, rolls, tallies, budget);
    if (idle) {
        grounder.ground(forest, {.action = *idle}, *idle, true);
    }
    const std::optional<GroundActions> commands = listGroundActions(model, facts, !outline.idleIsFree, budget);
    if (!commands) {
        return std::nullopt;
    }
    outline.ungroundedRules = commands->ungroundedRules;
    for (const Action& action : commands->actions) {
        grounder.ground(forest, {.action = action}, action, !outline.idleIsFree);
    }
    const int commandArrivals = grounder.takeMostArrivals();

    const Action wait{verbId(BuiltIn::Wait)};
    grounder.model().verbs[wait.verb].phrases = {"wait"}; // The world may have removed it.
    grounder.model().verbs[wait.verb].onRules.clear();
    grounder.model().verbs[wait.verb].afterRules.clear();
    for (const TurnPart& tick : listTicks(model)) {
        grounder.model().everyTurnRules = tick.rules;
        grounder.ground(forest, tick, wait, true);
    }
    // A tick that runs away also undoes the command before it, which separate operators cannot express.
    const int tickArrivals = grounder.takeMostArrivals();
    outline.exact = tickArrivals == 0 || commandArrivals + tickArrivals <= play::maxArrivalsPerTurn;

    grounder.model().everyTurnRules.clear();
    for (std::uint32_t ending = 0; ending < model.endings.size(); ++ending) {
        grounder.model().endings = {model.endings[ending]};
        grounder.ground(forest, {.kind = TurnPart::Kind::Ending, .ending = ending}, wait, true);
    }
    outline.exact = outline.exact && !grounder.hasGuessed();
    std::ranges::copy(grounder.firedInLoops(), std::back_inserter(outline.ungroundedRules));
    return grounder.gaveUp() ? std::nullopt : std::optional(std::move(forest));
}

} // namespace

std::optional<DecisionForest> groundWorld(const Model& model, const Facts& facts, const State& initial,
                                          const ChanceOutcomes& rolls, bool tallies, Budget& budget) {
    std::optional<DecisionForest> exact =
        tallies && countsPlaces(model) ? groundParts(model, facts, initial, rolls, true, budget) : std::nullopt;
    return exact ? std::move(exact) : groundParts(model, facts, initial, rolls, false, budget);
}

} // namespace zuul::detail::check::task
