#pragma once

#include "load/document.hpp"
#include "world/model.hpp"

#include <memory>

namespace zuul::detail::inline load {

/// Gives a document its meaning. Throws WorldError with every mistake in it.
std::shared_ptr<const Model> loadModel(const Node& document, const std::string& source);

/// The text of a file in libzuul/data, by its stem.
std::string_view dataFile(std::string_view stem);

} // namespace zuul::detail::inline load
