#include "fit/draft.hpp"

#include "fit/term_odds.hpp"

namespace dice::detail::designer {

Draft::Draft(Work& work) : work_(work), levels_{{.shape = {1}, .below = {0, 1}}} {}

void Draft::push(const Piece& piece) {
    pushLevel(&piece, 0, piece.outline, piece.steps);
}

void Draft::pushDie(int size) {
    pushLevel(nullptr, size, outlineOfFairDice(1, size), levels_[top_].size == size ? 0 : kindSteps);
}

void Draft::pushLevel(const Piece* piece, int size, const Outline& outline, int steps) {
    work_.spend(25);
    if (++top_ == levels_.size()) {
        levels_.emplace_back();
    }
    const Level& under = levels_[top_ - 1];
    Level& level = levels_[top_];
    level.piece = piece;
    level.size = size;
    level.outline = under.outline + outline;
    level.dice = under.dice + (piece == nullptr ? 1 : piece->term.count);
    level.steps = under.steps + steps;
}

void Draft::pop() {
    lastWithShape_ = std::min(lastWithShape_, --top_);
}

std::vector<Term> Draft::listTerms() const {
    std::vector<Term> terms;
    for (std::size_t index = 1; index <= top_; ++index) {
        const Level& level = levels_[index];
        if (level.piece != nullptr) {
            terms.push_back(level.piece->term);
        } else if (level.size == levels_[index - 1].size) {
            ++terms.back().count;
        } else {
            terms.push_back({.size = level.size});
        }
    }
    return terms;
}

const Shape& Draft::getShape() {
    for (; lastWithShape_ < top_; ++lastWithShape_) {
        const Level& under = levels_[lastWithShape_];
        Level& level = levels_[lastWithShape_ + 1];
        if (level.piece == nullptr) {
            addFairDie(under.below, static_cast<std::size_t>(level.size), level.shape);
        } else {
            const Shape added = shapeOf(level.piece->term, level.piece->outline, work_);
            convolve(under.shape, added, level.shape);
            work_.spend(under.shape.size() * added.size() / 2);
        }
        accumulate(level.shape, level.below);
        work_.spend(3 * level.shape.size());
    }
    return levels_[top_].shape;
}

const std::vector<double>& Draft::getBelow() {
    static_cast<void>(getShape());
    return levels_[top_].below;
}

} // namespace dice::detail::designer
