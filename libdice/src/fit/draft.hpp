#pragma once

#include "fit/shape.hpp"
#include "fit/term.hpp"
#include "fit/work.hpp"

#include <cstddef>
#include <vector>

namespace dice::detail::designer {

/// A term with a modifier, and what is known of it in advance.
struct Piece {
    Term term;
    Outline outline;
    int steps = 0;
};

/// The sum that a search has in hand, as a stack of terms. Its outline is always known. Its odds are worked out only
/// when they are asked for, from those of the longest start of it that has them.
class Draft {
public:
    explicit Draft(Work& work);

    /// The piece must outlive its time on the stack.
    void push(const Piece& piece);
    /// Plain dice of one size are pushed one after another.
    void pushDie(int size);
    void pop();

    [[nodiscard]] const Outline& getOutline() const { return levels_[top_].outline; }
    [[nodiscard]] int getDice() const { return levels_[top_].dice; }
    [[nodiscard]] int getSteps() const { return levels_[top_].steps; }
    [[nodiscard]] std::vector<Term> listTerms() const;

    [[nodiscard]] const Shape& getShape();
    /// The running sums of the shape, from 0 to 1.
    [[nodiscard]] const std::vector<double>& getBelow();

private:
    struct Level {
        const Piece* piece = nullptr; ///< null for a plain die
        int size = 0;                 ///< of a plain die
        Outline outline;
        int dice = 0;
        int steps = 0;
        Shape shape;
        std::vector<double> below;
    };

    void pushLevel(const Piece* piece, int size, const Outline& outline, int steps);

    Work& work_;
    /// Levels above the top are kept for their storage.
    std::vector<Level> levels_;
    std::size_t top_ = 0;
    std::size_t lastWithShape_ = 0;
};

} // namespace dice::detail::designer
