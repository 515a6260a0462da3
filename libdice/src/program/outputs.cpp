// Turns the value of an `output` statement into a ProgramOutput.
#include "program/machine.hpp"

#include "eval/distribution_data.hpp"
#include "program/limits.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::program {
namespace {

/// Lists the tuples of a joint die part by part, in ascending order, and gives the odds of their places in that list.
Die listParts(Runtime& runtime, const Value& joint, const OutputStatement& statement, std::vector<OutputPart>& parts) {
    const auto& labels = statement.labels;
    if (!labels.empty() && (labels.size() != joint.parts() || labels.begin()->first != 0 ||
                            labels.rbegin()->first != std::ssize(labels) - 1)) {
        throw Mistake{"this joint die has " + std::to_string(joint.parts()) +
                      " parts; give as many names after `as`, without numbers"};
    }
    const Die codes = codesOf(runtime, joint);
    const auto tupleFor = [&](std::int64_t code) { return runtime.tuples.tupleOf(code, joint.parts()); };
    runtime.budget.spend(500 * real(codes.odds->size()));
    runtime.budget.require(0, real(joint.parts()) * real(codes.odds->size() * sizeof(std::int64_t)));
    MeteredVector<std::int64_t> sorted = codes.odds->values;
    std::ranges::sort(sorted, std::ranges::lexicographical_compare, tupleFor);
    parts.resize(joint.parts());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].name = labels.empty() ? "" : labels.at(static_cast<std::int64_t>(part));
        for (const std::int64_t code : sorted) {
            parts[part].values.push_back(tupleFor(code)[part]);
        }
    }
    return runtime.math.mapped(codes, [&](std::int64_t code) {
        return std::ranges::lower_bound(sorted, tupleFor(code), std::ranges::lexicographical_compare, tupleFor) -
               sorted.begin();
    });
}

} // namespace

void Machine::output(const Instruction& instruction) {
    if (outputs_.size() == maxOutputs) {
        throw LimitError("maxOutputs", "the program has more outputs than maxOutputs (" + std::to_string(maxOutputs) +
                                           "); loop over fewer values");
    }
    ProgramOutput made;
    const OutputStatement& statement = code_.outputs[instruction.index()];
    if (statement.name.empty()) {
        made.name = "output " + std::to_string(outputs_.size() + 1);
    }
    for (const NamePiece& piece : statement.name) {
        made.name += piece.text + (piece.variable ? describe(load(*piece.variable)) : "");
    }
    const Value value = pop();
    made.statement = instruction.index();
    made.pattern = statement.pattern;
    made.loops = listLoops();
    double labelBytes = real(made.name.size() + made.pattern.size());
    for (const Constant& loop : made.loops) {
        labelBytes += real(sizeof(loop) + loop.name.size());
    }
    Die die;
    if (value.parts() > 0) {
        die = listParts(runtime_, value, statement, made.parts);
        labelBytes += real(value.parts()) * real(sizeof(OutputPart) + die.odds->size() * sizeof(std::int64_t));
    } else {
        die = value.sequence() != nullptr && !value.isRolledPool() ? runtime_.math.withFaces(value.numbers())
                                                                   : runtime_.summed(value);
        made.valueNames = statement.labels;
    }
    for (const auto& [number, label] : statement.labels) {
        labelBytes += 80 + real(label.size());
    }

    // An output is never given back, and it is charged for the time that a reader takes to go through its weights.
    const double outcomes = die.odds ? real(die.odds->size()) : 0;
    const double width = die.odds && !die.isRounded ? real(die.width()) : 1;
    const double bytes = 500 + labelBytes + pmf::pmfBytes(outcomes, width);
    makeRoom();
    runtime_.budget.spend(1000 + labelBytes + outcomes * (400 + 20 * width));
    runtime_.budget.memory()->take(static_cast<std::size_t>(bytes));
    outputBytes_ += bytes;

    if (die.isRounded) {
        made.values.assign(die.odds->values.begin(), die.odds->values.end());
        const mpz_class total = pmf::toInteger(die.odds->total);
        for (std::size_t i = 0; i < die.odds->size(); ++i) {
            made.probabilities.push_back(toDouble(pmf::toInteger(die.odds->weights[i]), total));
        }
    } else if (die.odds) {
        made.distribution = eval::copyToDistribution(*die.odds, runtime_.cut);
    }
    outputs_.push_back(std::move(made));
    runtime_.math.noteOutput();
    if (options_.onOutput) {
        options_.onOutput(outputs_.back());
    }
}

} // namespace dice::detail::program
