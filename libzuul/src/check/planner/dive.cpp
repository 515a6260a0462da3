#include "check/planner/dive.hpp"

#include <bit>

namespace zuul::detail::check::planner {
namespace {

/// The table of features has a word for each pair of live variables, times this many, up to 512 KB.
constexpr std::size_t wordsPerPair = 16;
constexpr std::size_t maxFeatureWords = 65'536;
/// A milestone that is out of reach counts as this many that can still be passed.
constexpr std::uint32_t lostMilestoneWeight = 3;
/// The memory of one dive. Two run at a time.
constexpr std::size_t maxDiveBytes = task::maxSearchBytes / 3;

} // namespace

Diver::Diver(const Problem& problem, dice::Rng& rng, std::function<bool()> goesOn)
    : problem_(&problem), graph_(problem.graph), rng_(&rng), goesOn_(std::move(goesOn)), simulator_(problem),
      explorer_(*problem.model, *problem.graph), atoms_(problem), current_(problem.model->variables.size()) {}

void Diver::notePassed(std::vector<bool>& passed) const {
    for (std::size_t index = 0; index < passed.size(); ++index) {
        const relaxed::Test& test = graph_->milestones[index];
        if (test.passes(simulator_.state().values()[test.variable])) {
            passed[index] = true;
        }
    }
}

void Diver::start(const Attempt& from) {
    from_ = from;
    visits_.clear();
    stored_.clear();
    open_.clear();
    queues_ = {};
    lossPenalties_.clear();
    best_ = none;
    seen_ = {};
    varied_ = {roomVar};
    hasVaried_.assign(current_.size(), false);
    hasVaried_[roomVar] = true;
    const std::size_t pairs = problem_->live.size() * problem_->live.size();
    features_.assign(std::min(std::bit_ceil(pairs * wordsPerPair), maxFeatureWords), 0);
    wasReady_.assign(graph_->nodes.size(), false);
    passedBefore_.assign(graph_->milestones.size(), false);
    simulator_.follow({from.seed});
    for (const CommandId command : from.commands) {
        notePassed(passedBefore_);
        simulator_.play(command);
    }
}

Diver::End Diver::dive(const Attempt& from, const DiveOptions& options) {
    start(from);
    const std::size_t bytesPerVisit = (current_.size() * sizeof(Value)) + (graph_->milestones.size() / 8) + 256;
    constexpr std::size_t bytesPerOpen = 160;
    std::uint32_t least = none;
    std::size_t waited = 0;
    for (std::optional<Visit> visit = Visit{.moves = static_cast<std::uint32_t>(from.commands.size())};
         visit && ++waited <= options.patience && goesOn_() &&
         (visits_.size() * bytesPerVisit) + (open_.size() * bytesPerOpen) < maxDiveBytes;
         visit = takeNext()) {
        const std::uint32_t estimate = evaluate(*visit, options);
        if (estimate == none) {
            continue;
        }
        const bool isAtTarget = options.target != none && explorer_.isReady(options.target);
        if (estimate < least || isAtTarget) {
            least = estimate;
            best_ = static_cast<Id>(visits_.size() - 1);
            waited = 0;
        }
        if (isAtTarget || expand(estimate, options)) {
            return isAtTarget ? End::AtTarget : End::Won;
        }
    }
    return End::Stalled;
}

std::optional<Diver::Visit> Diver::takeNext() {
    for (std::size_t tried = 0; tried < queues_.size(); ++tried) {
        Queue& queue = queues_.at(turn_++ % queues_.size());
        while (!queue.empty() && open_[queue.top().second].isTaken) {
            queue.pop();
        }
        if (!queue.empty()) {
            auto& [visit, isTaken] = open_[queue.top().second];
            isTaken = true;
            simulator_.enter(stored_[visit.parent].values, stored_[visit.parent].rng);
            for (std::uint32_t played = 0; played < visit.repeats; ++played) {
                simulator_.play(visit.command);
            }
            return visit;
        }
    }
    return std::nullopt;
}

/// Stores the simulator's state as a visit, and returns its estimate. Returns `none` instead for a dead end.
std::uint32_t Diver::evaluate(Visit visit, const DiveOptions& options) {
    ++expansions_;
    const State& state = simulator_.state();
    if (state.hasEnded() || !explorer_.explore(state) ||
        (options.target != none && !explorer_.reaches(options.target))) {
        return none;
    }
    std::vector<bool> passed = visit.parent == none ? passedBefore_ : stored_[visit.parent].passed;
    for (std::size_t index = 0; index < passed.size(); ++index) {
        const relaxed::Test& test = graph_->milestones[index];
        if (test.passes(state.values()[test.variable])) {
            passed[index] = true;
        } else if (!passed[index]) {
            visit.unmet += explorer_.reaches(test.node) ? 1 : lostMilestoneWeight;
        }
    }
    visit.toWin = explorer_.plan(graph_->goal);
    const std::uint32_t estimate = options.target != none ? explorer_.plan(options.target)
                                                          : visit.toWin + (options.seeksMilestones ? visit.unmet : 0) +
                                                                planSideGoals(options.sideGoals, passed);
    visits_.push_back(visit);
    stored_.push_back({{state.values().begin(), state.values().end()}, simulator_.position().rng, std::move(passed)});
    return estimate;
}

/// Extends the relaxed plan, and returns what that adds to the estimate. To put a side goal out of reach must not look
/// like progress, so that costs more than the goal did at the start of the dive.
std::uint32_t Diver::planSideGoals(const std::vector<std::size_t>& goals, const std::vector<bool>& passed) {
    lossPenalties_.resize(goals.size());
    std::uint32_t sum = 0;
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const relaxed::NodeId node = graph_->milestones[goals[index]].node;
        if (passed[goals[index]]) {
            continue;
        }
        const std::uint32_t added = explorer_.reaches(node) ? explorer_.extendPlan(node) + 1 : lossPenalties_[index];
        sum += added;
        if (visits_.empty() && added > 0) {
            lossPenalties_[index] = added + lostMilestoneWeight;
        }
    }
    return sum;
}

/// Returns true if a command wins.
bool Diver::expand(std::uint32_t estimate, const DiveOptions& options) {
    simulator_.mark();
    key_ = atoms_.keyOf(simulator_.state());
    for (const VarId variable : problem_->live) {
        current_[variable] = atoms_.of(variable, simulator_.state().values()[variable]);
    }
    seen_.insert(key_);
    isPreferred_.assign(graph_->commands.size(), false);
    for (const relaxed::NodeId node : explorer_.planned()) {
        if (const CommandId command = graph_->nodes[node].command; command != none && explorer_.isReady(node)) {
            isPreferred_[command] = true;
        }
    }
    areHandsFull_ = false;
    drops_.clear();
    CommandId last = graph_->idle;
    for (const relaxed::NodeId id : explorer_.moves()) {
        if (!explorer_.isReady(id)) {
            continue;
        }
        wasReady_[id] = true;
        const relaxed::Node& move = graph_->nodes[id];
        const auto [kind, thing] = move.handling;
        if (kind == relaxed::Handling::Kind::OnlyDrops && !isPreferred_[move.command]) {
            drops_.push_back(move.command);
        } else if (move.command != std::exchange(last, move.command) &&
                   tryCommand(move.command, estimate, kind == relaxed::Handling::Kind::Takes ? thing : none)) {
            return true;
        }
    }
    const auto wins = [&](CommandId command) { return tryCommand(command, estimate); };
    return ((options.dropsFreely || areHandsFull_) && std::ranges::any_of(drops_, wins)) ||
           (graph_->idle != none && wins(graph_->idle));
}

/// A command that changes nothing is played again, in case it only needs luck or time. Long waits cost more, so only
/// a few states try them.
std::uint32_t Diver::mostRepeats(CommandId command) {
    if (command != graph_->idle) {
        return isPreferred_[command] ? 3 : 1;
    }
    const std::uint64_t lot = (*rng_)() % 128;
    return lot == 0 ? 150 : lot < (isPreferred_[command] ? 40U : 10U) ? 10 : 1;
}

/// Also lists the live variables that have changed.
Hash Diver::keyAfterChanges() {
    Hash key = key_;
    changed_.clear();
    const std::vector<Value>& before = stored_.back().values;
    for (const world::Change& change : simulator_.changes()) {
        const VarId variable = change.variable;
        const Value value = simulator_.state().values()[variable];
        if (value != before[variable] && atoms_.isLive(variable) && !world::contains(changed_, variable)) {
            changed_.push_back(variable);
            key += atoms_.keyOf(variable, value) - atoms_.keyOf(variable, before[variable]);
        }
    }
    return key;
}

bool Diver::tryCommand(CommandId command, std::uint32_t estimate, ThingId takes) {
    const bool waits = command == graph_->idle;
    Visit next{.parent = static_cast<Id>(visits_.size() - 1), .command = command};
    Hash key = key_;
    for (const std::uint32_t most = mostRepeats(command);
         next.repeats < most && (waits ? seen_.contains(key) : key == key_) && simulator_.play(command);) {
        key = keyAfterChanges();
        if (++next.repeats == 1 && waits) {
            std::ranges::for_each(changed_, [&](VarId variable) { atoms_.noteChangeWhileWaiting(variable); });
        }
    }
    areHandsFull_ =
        areHandsFull_ || (takes != none && isPreferred_[command] && !isHeld(simulator_.state().placeOf(takes)));
    next.moves = visits_.back().moves + next.repeats;
    if (simulator_.isWon()) {
        best_ = static_cast<Id>(visits_.size());
        visits_.push_back(next);
        return true;
    }
    if (!simulator_.state().hasEnded() && seen_.insert(key)) {
        const std::uint64_t novelty = measureNovelty(estimate);
        const std::uint64_t tie =
            (isPreferred_[command] ? 0 : 1U << 29U) + (std::uint64_t{next.moves} << 8U) + ((*rng_)() % 256);
        const auto push = [&](Queue& queue, std::uint64_t rank, std::uint64_t distance) {
            queue.emplace((rank << 60U) + (distance << 32U) + tie, static_cast<Id>(open_.size()));
        };
        push(queues_[0], novelty, estimate);
        if (isPreferred_[command]) {
            push(queues_[1], novelty / 3, estimate);
        }
        push(queues_[2], 0, estimate + (4 * novelty * novelty));
        open_.push_back({next});
    }
    simulator_.backToMark();
    return false;
}

bool Diver::isNew(Hash feature) {
    const Hash index = (feature * 0x9E37'79B9'7F4A'7C15) >> 32U;
    std::uint64_t& word = features_[(index / 64) & (features_.size() - 1)];
    const std::uint64_t before = word;
    word |= std::uint64_t{1} << (index % 64);
    return word != before;
}

/// Only pairs with an atom that the move has changed are looked at, since the parent had the others.
std::uint64_t Diver::measureNovelty(std::uint32_t estimate) {
    const std::span<const Value> values = simulator_.state().values();
    std::erase_if(changed_, [&](VarId variable) {
        const Hash atom = atoms_.of(variable, values[variable]);
        return std::exchange(current_[variable], atom) == atom;
    });
    std::uint64_t novelty = 3;
    for (const VarId variable : changed_) {
        if (!hasVaried_[variable]) {
            hasVaried_[variable] = true;
            varied_.push_back(variable);
        }
        const Hash feature = current_[variable] + scramble(estimate);
        novelty = isNew(feature) ? 0 : novelty;
        for (const VarId other : varied_) {
            if (isNew(feature + current_[other])) {
                novelty = std::min<std::uint64_t>(novelty, variable == roomVar || other == roomVar ? 1 : 2);
            }
        }
    }
    for (const VarId variable : changed_) {
        current_[variable] = atoms_.of(variable, stored_.back().values[variable]);
    }
    return novelty;
}

Attempt Diver::attemptTo(Id visit) const {
    Commands backwards;
    for (; visit != none; visit = visits_[visit].parent) {
        backwards.insert(backwards.end(), visits_[visit].repeats, visits_[visit].command);
    }
    Attempt attempt = from_;
    attempt.commands.insert(attempt.commands.end(), backwards.rbegin(), backwards.rend());
    return attempt;
}

} // namespace zuul::detail::check::planner
