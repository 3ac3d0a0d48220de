#pragma once

#include <string>

#include "oracles/asset/asset.hpp"
#include "oracles/formats/rive/document.hpp"

// What `inspect` prints of a Rive file.
namespace animaudit::rive {

void describe(const Document& document, Json& out);
/// Adds the named nodes, with their places at rest, to the artboards that `describe` wrote.
void describe_nodes(const Document& document, Json& out);
std::string outline(const Document& document);

}  // namespace animaudit::rive
