#pragma once

// Works out which calls are the player's, and which file, artboard and machine each one works on.

#include <functional>
#include <set>

#include "oracles/code/evaluator.hpp"
#include "oracles/project/project.hpp"

namespace animaudit::project {

/// The platform of the project that a source file belongs to.
using PlatformOf = std::function<const Platform&(const std::string& path)>;

/// One thing that a value may be, as far as the player goes: a view that shows pet.riv, say, or the controller of its
/// state machine "Brain". A value has several if it depends on a branch or on the caller.
struct Subject {
  /// That it is an object of the player's. `foreign` is known to be something else.
  enum class Certainty : std::uint8_t { foreign, unknown, maybe, sure };

  Target target;
  Certainty certainty = Certainty::unknown;
  std::string role;                      ///< as the table's column of that name has it, such as "inputs"
  bool is_remote = false;                ///< its file is downloaded
  bool may_be_local = false;             ///< that is only a guess, since its address is computed
  std::optional<code::Value> file_name;  ///< where the player is given the file's name, if that is certain
  code::Conditions conditions;

  bool has_file() const { return !target.file.name.empty(); }
  bool operator==(const Subject&) const = default;
};
using Subjects = std::vector<Subject>;

/// An argument of a call.
struct Passed {
  const code::Node* node = nullptr;  ///< null if there is none
  code::Values values;
  code::Values absences;  ///< the callers of a wrapper that give it none
};

/// A call or an assignment that is the player's.
struct Match {
  const code::Node* node = nullptr;
  const CallRow* row = nullptr;
  std::string name;
  bool is_doubtful = false;  ///< another library may have a call of that name
};

class Tracer {
 public:
  Tracer(const Player& player, code::Program& program, code::Evaluator& evaluator,
         const std::vector<DeclaredView>& views, PlatformOf platform_of);

  /// Notes the calls that give a file to something made elsewhere. Every file comes here before any is read.
  void note_setters(const code::SourceFile& file);

  // In matching.cpp.
  std::optional<Match> match(const code::Node& node);
  /// A quick test by the names alone, since a match may have to trace the receiver.
  bool may_take_a_name(const code::Node& node);
  /// Whether a call is surely the player's, is given a text, and has no row.
  bool is_unknown_call(const code::Node& call);
  /// The id of the platform whose calls a file makes.
  std::string_view dialect_of(const code::SourceFile& file);
  bool is_about_player(const code::SourceFile& file) { return facts_of(file).mentions_player; }
  Passed passed(const Match& call, const Slot& slot);
  /// Without the lists and selectors around them.
  code::Values names_in(const code::Values& values, int depth = 0);

  // In tracer.cpp.
  Subjects subjects_of(const code::Values& values);
  /// What a call starts from: its file, or else what it is called on.
  Subjects base_of(const Match& call);
  /// The same with the call's "artboard" or "machine".
  Subjects narrowed(const Subjects& subjects, const Match& call, std::string_view kind);
  /// The same with the view model that the call chooses or goes into.
  Subjects with_model(Subjects subjects, const Match& call);
  Subjects given_by(const Match& call);

 private:
  /// What makes two values one object.
  using Identity = std::pair<const void*, std::string>;
  struct Setter {
    Match call;
    code::Conditions conditions;
  };
  struct FileFacts {
    std::string_view dialect;  ///< the platform whose calls it makes
    bool mentions_player = false;
    std::set<std::string> layouts;  ///< that the file names
  };

  const FileFacts& facts_of(const code::SourceFile& file);
  std::pair<std::string, std::string> name_of(const code::Node& node);
  std::optional<Match> match_anew(const code::Node& node);
  bool is_imported(std::string_view name, const code::SourceFile& file) const;
  bool is_from_binding(const code::Node& call);
  code::Values options_in(const code::Node& argument);
  bool is_own_call(const code::Node& node);
  bool fits(const CallRow& row, Match& call, const std::string& qualifier);
  bool is_trusted(const CallRow& row, Match& call);
  const CallRow* player_type_in(std::string_view type, const code::SourceFile& file);

  Subjects subjects_of_one(const code::Value& value);
  Subjects trace(const code::Value& value);
  Subjects trace_call(const code::Node& call);
  Subjects trace_member(const code::Node& member);
  Subjects trace_object(const code::Node& type);
  Subjects files_in(const code::Values& values, const Slot& slot, const Match& call);
  FileName file_named(const code::Value& name, const Slot& slot, const Match& call);
  bool is_other_media(const code::Value& name, const Slot& slot) const;
  std::optional<std::string> model_named_by(const code::Values& values, int depth);
  Subjects in_package(Subjects files, const Match& call);
  Subjects shown_by_view(std::string_view id, const code::SourceFile& file, bool needs_layout);
  void apply_setters(const code::Value& value, Subjects& subjects);
  /// A part of a thing, such as `view.controller`, stands for the whole, through so many `parts`.
  std::vector<std::pair<Identity, code::Conditions>> identities(const code::Values& values, int parts);

  const Player& player_;
  code::Program& program_;
  code::Evaluator& evaluator_;
  const std::vector<DeclaredView>& views_;
  PlatformOf platform_of_;
  std::map<const code::SourceFile*, FileFacts> facts_;
  std::map<const code::Node*, std::optional<Match>> matches_;
  std::map<std::pair<const code::Node*, code::Value::Kind>, Subjects> traced_;
  std::multimap<Identity, Setter> setters_;
  std::size_t depth_ = 0;
  bool is_noting_setters_ = false;
};

/// Only a script imports files. In other languages, `com.airbnb.lottie` is a package.
inline bool is_file_import(const code::Node& node) {
  return node.form == code::Form::import && node.file->language == code::Language::typescript;
}

/// A view's id or a layout's name as view binding spells it, but for letter case.
std::string folded(std::string_view id);

}  // namespace animaudit::project
