#pragma once

// Works out what an expression may be, without running anything. It follows values backward from where they are
// asked for, so its cost is that of the code that leads there, and not that of the project.

#include <set>

#include <functional>
#include "oracles/code/idioms.hpp"
#include "oracles/code/program.hpp"
#include "oracles/code/value.hpp"

namespace animaudit::code {

class Evaluator {
 public:
  /// Whether a library has a call of the name of this member, so that the name alone does not make it the project's.
  using IsLibraryName = std::function<bool(const Node& member)>;

  Evaluator(Program& program, IsLibraryName is_library_name)
      : program_(program), is_library_name_(std::move(is_library_name)) {}

  /// Nothing for null, for a statement, and where a value only leads back to itself.
  Values of(const Node* expression);
  /// `place` is where it is asked for, and what stands for a member that is not known.
  Values member(const Value& whole, const std::string& name, const Node& place);
  /// What is no collection stands for its own elements. `key` picks one, and may be null.
  Values elements(const Values& collections, const Node* key = nullptr);
  Values results(const Value& function);
  /// What a call or a member is used on, written or implied.
  Values receiver_of(const Node& use);
  /// The project's own functions and types that a call calls.
  Values callees(const Node& call);
  /// The calls by which a type's constructors reach that of its base.
  const Nodes& delegations(const Node& type);

 private:
  /// A place where a function is called, by the project's code or by a library that is given it.
  struct Invocation {
    const Node* site = nullptr;
    const Node* passed = nullptr;  ///< the argument by which a library gets the function
    Conditions conditions;
  };
  using Invocations = std::vector<Invocation>;

  // Expressions, in evaluator.cpp.
  Values compute(const Node& node);
  Values of_name(const Node& name);
  Values of_declaration(const Node& declaration, const Node& mention);
  Values of_member(const Node& node);
  Values of_join(const Node& join);
  Values of_call(const Node& call);
  Values of_idiom(const Node& call, const Idiom& idiom);
  Values of_self(const Node& place);
  Values typed(Values values, const std::string& type, const Node& place);

  // Branches, in branches.cpp.
  Values of_choice(const Node& choice);
  /// The values of `expression` as they are where `place` is reached.
  Values guarded(const Node* expression, const Node& place);
  /// The values of what a choice looks at, if that is given from outside. Following any other test costs far more.
  Values tested_values(const Node* subject);
  /// Without the texts that the tests around `mention` rule out.
  static Values narrowed(Values values, const Node& mention);
  /// Each way in which an option of a choice is taken.
  std::vector<Conditions> ways_into(const Node& option);

  // Members and elements, in members.cpp.
  Values member_of_object(const Value& object, const std::string& name, const Node& place);
  Values field_of_record(const Value& record, const std::string& name, const Node& place);
  Values elements_of(const Value& collection, const Node* key);
  Values component(const Value& whole, std::size_t position, const Node& place);
  Values entries_of(const Node& type);
  Values implied_member(const Node& node);
  bool belongs_to(const Value& field, const Value& object);

  // Variables and parameters, in variables.cpp.
  Values of_variable(const Node& variable);
  Values of_part(const Node& part);
  Values of_parameter(const Node& parameter);
  Values handed_to(const Invocation& invocation, std::size_t position);
  Values of_unnamed_parameter(const Node& mention);
  Values written_to(const Node& variable);
  Values set_by_constructors(const Node& field);
  Values set_through(const Node& setter);

  // Who calls a function, in callers.cpp.
  const Invocations& invocations(const Node& function);
  void add_constructions(const Node& function, Invocations& found);
  void follow(const Node& expression, const Conditions& conditions, Invocations& found, int depth);
  void follow_argument(const Node& argument, const Conditions& conditions, Invocations& found, int depth);
  void follow_variable(const Node& variable, const Conditions& conditions, Invocations& found, int depth);
  /// Only those that `is_wanted` takes are resolved, which is what costs.
  Nodes mentions_of(const Node& declaration, const std::function<bool(const Node&)>& is_wanted);
  /// That a method runs on the object that a call of it is made on, if that is one known object.
  Conditions object_of(const Node& call);
  void add_calls_by_name(const std::string& name, const Node& place, Invocations& found);
  Nodes declarations_of(const Node& mention);
  Nodes guessed_members(const Node& mention);

  Program& program_;
  IsLibraryName is_library_name_;
  std::map<const Node*, Values> known_;
  std::map<std::tuple<const Node*, std::string, const Node*>, Values> fields_;  ///< by record, name and place
  std::map<const Node*, Invocations> invocations_;
  std::map<const Node*, Nodes> delegations_;
  std::set<const Node*> followed_;  ///< the variables on the way that is being followed
  std::size_t depth_ = 0;
  std::size_t effort_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace animaudit::code
