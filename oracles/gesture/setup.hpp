#pragma once

#include "oracles/gesture/tuning.hpp"

namespace animaudit::gesture {

/// Where a project's pipeline differs from ours.
struct Setup {
  /// The names of a bundle's files.
  std::map<std::string, std::string> files{{"schema", "gesture_schema_v3.json"},
                                           {"curves", "motion_curves.json"},
                                           {"specs", "auto_gesture_specs.json"},
                                           {"metadata", "bundle_metadata.json"},
                                           {"starter", "starter_copy.riv"}};
  /// Paths that stand in for the metadata's `inputs` and `wired`. In them, `{name}` is the bundle's folder name.
  std::map<std::string, std::string> inputs;
  /// By the name of a file or an input.
  std::map<std::string, io::Layout> layouts;
  SourceReader sources;

  const io::Layout& layout_of(const std::string& name) const;
};

/// The one of `options`, or else our own.
const Setup& setup_of(const std::shared_ptr<const Setup>& configured);

/// Reads the files of one animal, and goes on after a bad one.
class FileReader {
 public:
  FileReader(const io::Source& source, const Setup& setup, const io::Limits& limits)
      : source_(source), setup_(setup), limits_(limits) {}

  /// Runs `read`, and keeps its io::BadFile if it throws one.
  template <class Read>
  bool attempt(Read read) {
    try {
      read();
      return true;
    } catch (const io::BadFile& fault) {
      const auto is_same = [&](const io::BadFile& other) {
        return other.path == fault.path && other.pointer == fault.pointer;
      };
      if (std::none_of(faults.begin(), faults.end(), is_same)) faults.push_back(fault);
      return false;
    }
  }

  std::string bytes(const std::string& path) const { return io::read_named_file(source_, path, limits_); }

  template <class T, class Read>
  bool json(const std::string& name, const std::string& path, T& into, Read read) {
    return attempt([&] { into = read(io::JsonFile(path, bytes(path), setup_.layout_of(name)).root()); });
  }

  /// `paths` has each of `input_names`; an empty path is an input that the project does not have.
  Inputs inputs(const std::map<std::string, std::string>& paths);

  std::vector<io::BadFile> faults;

 private:
  const io::Source& source_;
  const Setup& setup_;
  const io::Limits& limits_;
};

}  // namespace animaudit::gesture
