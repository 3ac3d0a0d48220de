#pragma once

// Looks a name from code up in a Rive or Lottie file, as the runtimes do.

#include "checks/app/summaries.hpp"
#include "oracles/project/use.hpp"

namespace animaudit::checks {

/// Why one file does not have what a use asks for. Of several files, the nearest miss is reported.
struct Miss {
  std::string lacks;  ///< "has no state machine 'Brain'; did you mean ...?"
  int nearness = 0;
  /// The file lacks the artboard or the machine to look in, which is reported where that is named. So it neither has
  /// the name nor can be blamed for it.
  bool is_moot = false;
};

/// What a person calls a kind of name.
std::string_view noun_for(std::string_view kind);

/// Nothing if the file has it. The target's own file plays no part. Without an edition, the most lenient player is
/// assumed.
std::optional<Miss> look_up(const FileSummary& file, const project::Target& target, const project::Use& use,
                            const project::Edition* edition = nullptr);

}  // namespace animaudit::checks
