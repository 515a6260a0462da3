#include "arithmetic/fault.hpp"

namespace dice::detail::arithmetic {

const char* describe(Fault fault) {
    switch (fault) {
    case Fault::Overflow:
        return "the result can be too large for 64 bits (about 9.2e18); use smaller numbers";
    case Fault::DivisionByZero:
        return "this can divide by zero; keep the divisor away from 0, as in max(1, ...)";
    case Fault::NegativeCount:
        return "the number of dice can be negative; keep it at 0 or more, as in (max(0, ...))d6";
    case Fault::NegativeSelect:
        return "the number of dice to keep or drop can be negative; keep it at 0 or more, as in kh(max(0, ...))";
    case Fault::NoFaces:
        return "a die needs at least one face; give a size of 1 or more";
    case Fault::BadRank:
        return "the second argument of matches must be 1 or more: 1 is the largest set, 2 the next";
    case Fault::EndlessExplosion:
        return "every face explodes, so the roll would never stop; leave a face that does not, as in d6!>=5";
    case Fault::EndlessReroll:
        return "every face is rerolled, so the roll would never stop; leave a face that stays, or use ro to reroll "
               "once";
    case Fault::None:
        break;
    }
    return "";
}

} // namespace dice::detail::arithmetic
