#pragma once

// A library that plays animations. All that is known of one is in its declaration and its table, under players/.

#include "oracles/formats/lottie/names.hpp"
#include "oracles/io/source.hpp"
#include "oracles/project/call_table.hpp"
#include "oracles/project/use.hpp"

namespace animaudit::project {

/// The player on one platform.
struct Edition {
  /// Where it looks for the images that a file does not hold.
  enum class Images : std::uint8_t {
    by_name,
    in_named_folder,  ///< one that the app names; and for fonts, only in assets/fonts
    by_path,          ///< the file's own folder for each, from where the file lies
    by_address,       ///< the same or, for a file that is imported, from the page
    nowhere
  };
  /// Which member of an archive it takes for an image.
  enum class PackedImages : std::uint8_t {
    by_name,
    by_path,        ///< the folder and the name that the animation gives, in any letter case
    in_own_folder,  ///< the name, in the folder that the manifest's version of dotLottie has for images
  };
  /// Which of an archive's JSON files it plays.
  enum class Member : std::uint8_t {
    none,
    by_manifest,
    only_listed,  ///< the one that the manifest leads to; it knows no other zip, and no gzip
    first,        ///< unless the call is given a decoder; without one it does not know gzip either
    last
  };

  std::string_view platform;  ///< a Platform's id
  std::string_view name;      ///< of the runtime, for messages; empty for a wrapper of the other editions
  /// What a project depends on to get it: Maven coordinates, a package's name, or a word that any such name has.
  std::vector<std::string_view> packages;
  /// The Gradle property by which an app picks another Android runtime than its wrapper would.
  std::string_view version_property;
  /// It finds a file by its bare name in `res/raw` and in the Xcode project, so the app needs a copy in both.
  bool loads_native_resources = false;
  Images images = Images::by_name;
  PackedImages packed_images = PackedImages::by_name;
  Member plays = Member::by_manifest;
  /// The first version of its package that takes an archive which the code imports; empty if all do.
  std::string_view takes_archives_since;
  /// Likewise, for the name of a bundle's file that is written with its ending.
  std::string_view takes_endings_since;
  lottie::MarkerMatch markers = lottie::MarkerMatch::any_case;
  /// The calls that are surely its own, where a platform has several editions. Empty if it has only this one.
  std::vector<std::string_view> calls;
};

/// The player's view in Android's layout files. An attribute that it lacks is empty.
struct LayoutView {
  struct Attribute {
    enum class Counts : std::uint8_t { if_present, if_true, by_value, by_any_value };

    std::string_view name;
    Use::Action action;
    std::string_view kind;
    Counts counts;  ///< `by_value` takes the value for the name unless it is empty, and `by_any_value` even then
  };

  std::string_view class_name;
  std::string_view raw_resource;
  std::string_view asset;
  std::string_view url;
  std::string_view scene;
  std::vector<Attribute> others;
};

struct Player {
  std::string_view name;
  std::string_view kind;  ///< of its files, as assets
  CallTable calls;
  LayoutView layout;
  /// The attribute by which a storyboard gives its view a file of the main bundle; empty if it has none.
  std::string_view inspectable;
  std::vector<Edition> editions;

  std::vector<std::string_view> own_endings;
  std::vector<std::string_view> shared_endings;  ///< that other files have too
  /// Tells one of its files by content.
  bool (*has_content)(const io::Source& source, const std::string& path);

  /// Whether a text has its name, as a word or as a part of one.
  bool (*is_mentioned)(std::string_view text);
  /// Whether a source file seems to use it, and does not just speak of it.
  bool (*is_used_in)(std::string_view code);
  /// Whether an import from npm is of the player or of a wrapper of it.
  bool (*is_package)(std::string_view import);
  /// The ends of paths that only its own source code has. A repository may hold that beside an app.
  std::vector<std::string_view> own_sources;
  /// The rule with which a user declares the names that code does not show.
  std::string_view contract_rule;
  /// What the types and the listeners of its events have in their names; empty if it has no events.
  std::string_view event_word;
  /// Apps often write one view for it, and hand that the files of other modules.
  bool has_shared_views = false;

  /// The first, of several. Null if nothing is known of it there.
  const Edition* edition_for(std::string_view platform) const;
  /// Null if the call does not tell which of the platform's editions it is.
  const Edition* edition_called(std::string_view platform, std::string_view call) const;
  /// Whether code mentions it, or has a call that no other library has.
  bool may_be_called(std::string_view platform, std::string_view code) const;
  /// Whether a path or a URL may lead to one of its files, and whether it can lead to nothing else.
  bool is_path(std::string_view path) const;
  bool is_surely_path(std::string_view path) const;
  /// The likeliest comes first.
  std::vector<std::string_view> endings() const;
  /// By its ending if that says enough, or else by its content.
  bool is_file(const io::Source& source, const std::string& path) const;
};

}  // namespace animaudit::project
