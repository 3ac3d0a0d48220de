#pragma once

// Finds what the assets have lost, and looks for it in all that the repository ships.

#include "checks/app/losses.hpp"
#include "oracles/project/tree.hpp"
#include "runner/workspace/history.hpp"

namespace animaudit::runner {

using SummaryOf = std::function<checks::FileSummary(const FoundFile&)>;

/// Adds those of `files`, and of the files that were removed.
void add_losses(const History& history, const std::vector<FoundFile>& files, const SummaryOf& summary_of,
                std::vector<checks::Losses>& losses);

/// `losses` outlive the result.
std::vector<checks::LostNames::Sighting> sightings_of(const std::vector<checks::Losses>& losses,
                                                      const Workspace& workspace, const project::Tree& tree,
                                                      const std::vector<std::string>& roots);

}  // namespace animaudit::runner
