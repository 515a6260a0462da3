#pragma once

#include "pool/pool_spec.hpp"

namespace dice::detail::pool {

/// The entry to this folder: the joint odds of the queries' answers, as codes in `codes`, by the cheapest method that
/// applies. Throws FaultError, LimitError or Cancelled.
PmfPtr answerQueries(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::vector<Query> queries,
                     AnswerCodes& codes);

} // namespace dice::detail::pool
