#pragma once

// Finds and reads the inputs of one character.

#include "oracles/asset/format.hpp"
#include "oracles/gesture/source_reader.hpp"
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

/// Reads the files of one character, and goes on after a bad one.
class FileReader {
 public:
  FileReader(const io::Source& source, const LoadOptions& options)
      : source_(source), setup_(options.formats.get<Setup>()), options_(options) {}

  std::string bytes(const std::string& path) const { return io::read_named_file(source_, path, options_.limits); }

  template <class T, class Read>
  bool json(const std::string& name, const std::string& path, T& into, Read read) {
    return faults.attempt([&] { into = read(io::JsonFile(path, bytes(path), setup_.layout_of(name)).root()); });
  }

  /// `paths` has each of `input_names`; an empty path is an input that the project does not have.
  /// This reads all but the sources.
  Inputs settings(const std::map<std::string, std::string>& paths);
  /// Measures the sources by the method of `inputs`. If it `finds_action`, that method gains the frames to keep.
  void add_evidence(const std::map<std::string, std::string>& paths, Inputs& inputs, bool finds_action);

  io::Faults faults;

 private:
  void read_sources(const std::string& kind, const std::string& folder, Inputs& inputs, bool finds_action);
  void require_named_files(const std::map<std::string, std::string>& paths, const Defaults& defaults);

  const io::Source& source_;
  const Setup& setup_;
  const LoadOptions& options_;
};

}  // namespace animaudit::gesture
