#pragma once

#include "language/compiler.hpp"

/// What sgp makes of its arguments, in a file and at run time alike.
namespace cogspan {

inline const Form& unquoted(const Form& form) {
    return form.size == 2 && (form.head() == symbols::quote || form.head() == symbols::function)
               ? form.items()[1]
               : form;
}

/// The text for Parameters::set(). A parameter that takes additions keeps what it has.
std::string parameter_text(const Parameters::Entry& entry, const Form& value, Names& names);
/// A message for a name that is no parameter of ours.
std::string unknown_parameter(const std::string& name, const Parameters& parameters);
/// A parameter whose value does not go with the others', and why.
std::optional<Setting> parameter_conflict(const Parameters& parameters);
Formula compile_formula(const ParameterDeclaration& parameter, const Form& value, Compiler& compiler);

} // namespace cogspan
