#pragma once

// Turns a grammar's tree into the common shape, as tables/languages.tsv says.

#include "oracles/code/syntax.hpp"

namespace animaudit::code {

/// Gives the file's block. Its nodes are kept in `storage`, and are not yet linked to their parents.
Node& lower(Language language, Parsed& root, std::deque<Node>& storage, std::vector<const Node*>& unread);

}  // namespace animaudit::code
