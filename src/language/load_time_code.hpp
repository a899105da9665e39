#pragma once

#include "language/outline.hpp"

namespace cogspan {

/// A call that Lisp would make while the file loads.
struct LoadTimeCall {
    std::string name; ///< in lower case; empty if the function is itself computed
    Forms arguments;
};

/// Reads Lisp without running it, to list what a form would call. It follows the file's own functions and
/// the commands that add-act-r-command makes of them.
class LoadTimeCode {
public:
    LoadTimeCode(std::span<const Command> file, const FileCompiler& compiler);

    /// Leaves out the syntax, the file's own functions, and whatever an earlier form reached through those.
    std::vector<LoadTimeCall> calls(const Form& form);
    /// Makes the next form follow every function afresh.
    void forget() { followed_.clear(); }

private:
    void visit(const Form& form);
    bool visit_syntax(const std::string& name, Forms arguments);
    void visit_template(const Form& form);
    void visit_function(const Form& function);
    void call(const std::string& name, Forms arguments);
    void wait_for(Forms forms);

    const FileCompiler& compiler_;
    std::multimap<std::string, Forms> bodies_; ///< a generic function has one for each method
    std::map<std::string, Form> commands_;     ///< by name, with its double quotes
    std::set<std::string> structure_functions_;
    std::set<std::string> followed_;
    std::vector<const Form*> waiting_;
    std::vector<LoadTimeCall> found_;
};

} // namespace cogspan
