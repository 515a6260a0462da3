#pragma once

#include "pool/pool_spec.hpp"

namespace dice::detail::pool {

/// The joint odds of the answers, by their numbers in the ledger, by the cheapest method that applies.
PmfPtr answerQueries(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::vector<Query> queries,
                     AnswerCodes& codes);

} // namespace dice::detail::pool
