#include "language/load_time_code.hpp"

#include "language/unsupported.hpp"

#include <utility>

namespace cogspan {
namespace {

Forms after(Forms forms, std::size_t count) { return forms.subspan(std::min(count, forms.size())); }

/// A name, which may stand alone or before its options.
const Form& bare(const Form& name) { return name.is_list() ? name.items()[0] : name; }

} // namespace

LoadTimeCode::LoadTimeCode(std::span<const Command> file, const FileCompiler& compiler)
    : compiler_(compiler) {
    for (const Command& command : file) {
        const Forms arguments = command.form.arguments();
        if (arguments.empty()) continue;
        if (command.name == "defun" || command.name == "defmethod") {
            // A method may have a qualifier, such as :after, before its parameters.
            const bool qualified = arguments.size() > 1 && arguments[1].is_name();
            bodies_.emplace(compiler.word(arguments[0]), after(arguments, qualified ? 3 : 2));
        } else if (command.name == "add-act-r-command") {
            commands_[compiler.word(arguments[0])] = arguments.size() > 1 ? arguments[1] : Form();
        } else if (command.name == "defstruct") {
            const std::string name = compiler.word(bare(arguments[0]));
            structure_functions_.insert("make-" + name);
            for (const Form& slot : arguments.subspan(1))
                structure_functions_.insert(name + "-" + compiler.word(bare(slot)));
        }
    }
}

std::vector<LoadTimeCall> LoadTimeCode::calls(const Form& form) {
    for (waiting_ = {&form}; !waiting_.empty();) {
        const Form& next = *waiting_.back();
        waiting_.pop_back();
        if (next.is_list()) visit(next);
    }
    return std::exchange(found_, {});
}

void LoadTimeCode::wait_for(Forms forms) {
    for (std::size_t i = forms.size(); i-- > 0;) waiting_.push_back(&forms[i]);
}

void LoadTimeCode::visit(const Form& form) {
    const Forms arguments = form.arguments();
    if (!form.items()[0].atom.is_symbol() || form.head() == symbols::nil) return wait_for(form.items());
    if (form.head() == symbols::quote) return;
    if (form.head() == symbols::backquote) return visit_template(form);
    if (form.head() == symbols::function) return visit_function(form);
    const std::string name = compiler_.word(form.head());
    if (visit_syntax(name, arguments)) return;
    call(name, arguments);
    // The arguments of these macros are not evaluated.
    if (!is_listed(name, " sgp spp sdp sdm dm pp whynot ")) wait_for(arguments);
}

/// The forms in which a list is something other than a call. Returns false for any other.
bool LoadTimeCode::visit_syntax(const std::string& name, Forms arguments) {
    if (is_definition(name)) return true;
    if (arguments.empty()) return false;
    if (is_listed(name, " let let* do do* ")) {
        for (const Form& binding : arguments[0].items()) wait_for(binding.arguments());
        const bool ends = name.starts_with("do") && arguments.size() > 1;
        if (ends) wait_for(arguments[1].items());
        wait_for(after(arguments, ends ? 2 : 1));
    } else if (is_listed(name, " dolist dotimes with-open-file with-output-to-string ")) {
        wait_for(arguments[0].arguments());
        wait_for(arguments.subspan(1));
    } else if (is_listed(name, " lambda eval-when multiple-value-bind destructuring-bind ")) {
        wait_for(arguments.subspan(1));
    } else if (name == "cond") {
        for (const Form& clause : arguments) wait_for(clause.items());
    } else if (name == "case" || name == "ecase") {
        wait_for(arguments.first(1));
        for (const Form& clause : arguments.subspan(1)) wait_for(clause.arguments());
    } else if (is_listed(name, " funcall apply mapc mapcar mapcan maphash reduce every some remove-if "
                               "remove-if-not count-if find-if call-act-r-command ")) {
        visit_function(arguments[0]);
        wait_for(arguments.subspan(1));
    } else if (name == "monitor-act-r-command") {
        // The second command would be called during the run.
        visit_function(arguments[std::min<std::size_t>(1, arguments.size() - 1)]);
    } else {
        return false;
    }
    return true;
}

void LoadTimeCode::visit_template(const Form& form) {
    if (form.head() == symbols::unquote || (form.is_list() && compiler_.word(form.head()) == "splice"))
        return wait_for(form.arguments());
    for (const Form& item : form.items()) visit_template(item);
}

/// An argument that is to be called: a quoted name, a lambda, or the name of a command in a string.
void LoadTimeCode::visit_function(const Form& function) {
    const bool quoted =
        function.size == 2 && (function.head() == symbols::quote || function.head() == symbols::function);
    const Form& target = quoted ? function.items()[1] : function;
    const std::string name = compiler_.word(target);
    if (target.is_list() && compiler_.word(target.head()) == "lambda")
        return wait_for(after(target.items(), 2));
    if (quoted && target.is_name()) return call(name, {});
    if (!target.atom.is_string()) return call("", {});
    const auto command = commands_.find(name);
    if (command == commands_.end() || command->second.atom.is_string())
        return call(name.substr(1, name.size() - 2), {});
    if (!command->second.is_nil() && followed_.insert(name).second) visit_function(command->second);
}

void LoadTimeCode::call(const std::string& name, Forms arguments) {
    const auto [first, last] = bodies_.equal_range(name);
    if (first == last) {
        if (!structure_functions_.contains(name)) found_.push_back({name, arguments});
    } else if (followed_.insert(name).second) {
        for (auto body = first; body != last; ++body) wait_for(body->second);
    }
}

} // namespace cogspan
