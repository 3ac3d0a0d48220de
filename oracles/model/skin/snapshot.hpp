#pragma once

// A character's golden.

#include "oracles/model/skin/views.hpp"

namespace animaudit::skin {

/// As Asset::snapshot and Format::restore.
std::optional<std::string> write_snapshot(const CharacterViews& asset, Json& summary);
std::unique_ptr<Viewable> read_snapshot(const Json& summary, std::string_view bulk);

}  // namespace animaudit::skin
