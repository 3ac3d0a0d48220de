#pragma once

#include <string>

#include "oracles/asset/asset.hpp"
#include "oracles/rive/document.hpp"

// What `inspect` and `sample` print of a Rive file.
namespace animaudit::rive {

void describe(const Document& document, Json& out);
/// The same, with each component, keyframe and transition.
void list_contents(const Document& document, Json& out);
/// Adds the named nodes, with their places at rest, to the artboards that `describe` wrote.
void describe_nodes(const Document& document, Json& out);
std::string outline(const Document& document);
/// Throws UserError.
void sample(const Scene& scene, const SampleRequest& request, Json& out);

}  // namespace animaudit::rive
