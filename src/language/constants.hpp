#pragma once

#include "language/file_compiler.hpp"

namespace cogspan {

/// Why a form has no value before a run.
struct NotConstant {
    Form where;
    std::string message;
    bool missing_global = false; ///< a *name* that this file leaves to another to define
};

/// The value that Lisp would give the form when the file loads. It knows quotes, backquotes, list, if, the
/// model's globals and the pure functions. Throws NotConstant for anything else.
Form constant_value(const Form& form, FileCompiler& compiler);

} // namespace cogspan
