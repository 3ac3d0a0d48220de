#pragma once

#include "oracles/io/fields.hpp"

// BABEL's labels, and the AMASS clips that they belong to.
namespace animaudit::gesture {

/// One labelled stretch of an AMASS clip.
struct Label {
  std::string clip;                  ///< as the label file has it
  std::vector<std::string> actions;  ///< its label and its categories, in lower case
  double start = 0;                  ///< seconds
  double end = 1e30;
};

/// By its name, or by its first bytes.
bool is_label_file(const io::Source& source, const std::string& path);
/// Throws io::BadFile.
std::vector<Label> read_babel(const io::Field& root);

/// Where a label's clip lies under `folder`. BABEL names two folders for a data set, and AMASS unpacks with either of
/// them. Half of its clips share their file name with another subject's, so a name alone is never enough.
std::optional<std::string> clip_under(const io::Source& source, const std::string& folder, const std::string& clip);

}  // namespace animaudit::gesture
