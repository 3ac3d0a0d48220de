#pragma once

// Holds a Rive file to the names that an app relies on, and writes such a contract.

#include "checks/context.hpp"
#include "oracles/formats/rive/document.hpp"

namespace animaudit::checks {

/// The options of `rive.contract` that `document` meets, as TOML tables under `table`.
std::string contract_of(const rive::Document& document, std::string_view table, bool any_artboard_name);

}  // namespace animaudit::checks
