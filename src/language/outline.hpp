#pragma once

#include "language/file_compiler.hpp"

namespace cogspan {

/// Where a form stands with respect to define-model.
enum class Place { before, inside, after };

/// One of the forms that make up a model.
struct Command {
    Form form;
    std::string name; ///< in lower case
    Place place = Place::before;
};

/// Unwraps define-model, progn and their like into one list, in the order of the file, and names the model.
std::vector<Command> outline_file(Forms forms, FileCompiler& compiler);

} // namespace cogspan
