#include "commands/model_files.hpp"

#include "commands/session.hpp"
#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "language/compile.hpp"
#include "language/expressions.hpp"
#include "language/live_compiler.hpp"
#include "language/sources.hpp"
#include "language/unsupported.hpp"
#include "procedural/evaluator.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace cogspan {
namespace {

constexpr std::string_view use_lisp =
    "load the model with cogspan's Lisp client, or give it a command from this program";

std::string physical_path(const std::string& path) {
    constexpr std::string_view host = "act-r:";
    if (!lower_case(path).starts_with(host)) return path;
    const char* home = std::getenv("ACTR_HOME");
    if (home == nullptr)
        throw InputError(path, "set the environment variable ACTR_HOME to the folder that ACT-R: stands for");
    std::string rest = path.substr(host.size());
    std::ranges::replace(rest, ';', '/');
    // Lisp reads a logical path in lower case.
    const std::string written = fmt::format("{}/{}", home, rest);
    std::error_code unused;
    return std::filesystem::exists(written, unused) ? written : fmt::format("{}/{}", home, lower_case(rest));
}

void keep_strings(const Form& form, Simulation& simulation) {
    simulation.keep(form.atom);
    for (const Form& item : form.items()) keep_strings(item, simulation);
}

bool calls_only(const Expression& expression, const std::function<bool(Value)>& is_known) {
    return (expression.kind != Expression::Kind::host_call || is_known(expression.operand.constant)) &&
           std::ranges::all_of(expression.arguments,
                               [&](const Expression& each) { return calls_only(each, is_known); });
}

} // namespace

std::string ModelFiles::word(Value value) const {
    return lower_case(session_.simulation().names().print(value));
}

void ModelFiles::fail(std::uint32_t offset, std::string message) const {
    throw InputError(locate(source_, offset, std::move(message)));
}

/// A file that is loaded again, as in a loop over people, takes no more room.
ModelFiles::Stretch ModelFiles::add_text(const SourceFile& file) {
    for (const SourceFile::Part& part : source_.parts)
        if (part.name == file.name && source_.text.compare(part.offset, file.text.size(), file.text) == 0)
            return {part.offset, part.offset + file.text.size()};
    if (source_.text.size() + file.text.size() >= nowhere)
        throw InputError(file.name, "over the limit of 4 GiB of different model files in one process");
    source_.parts.push_back({source_.text.size(), file.name});
    (source_.text += file.text) += '\n';
    return {source_.parts.back().offset, source_.text.size() - 1};
}

std::vector<Form> ModelFiles::read(Stretch stretch, FormArena& arena) {
    Diagnostics faults;
    std::vector<Form> forms =
        read_forms(source_, session_.simulation().names(), arena, faults, stretch.from, stretch.to);
    faults.throw_if_errors();
    return forms;
}

void ModelFiles::load(const std::string& path) {
    const std::string found = physical_path(path);
    const Stretch stretch = add_text(read_source(found));
    FormArena arena;
    std::vector<Form> forms = read(stretch, arena);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        const std::string head = word(forms[i].head());
        if (head == "clear-all") {
            session_.clear_all();
            recorded_path_ = std::filesystem::absolute(found);
        } else if (head == "define-model") {
            define_model(forms[i], stretch, i);
        } else {
            perform(forms[i]);
            continue;
        }
        forms = read(stretch, arena); // the reset has taken back their names
    }
}

bool ModelFiles::reload() {
    if (!recorded_path_.empty()) load(std::string(recorded_path_));
    return !recorded_path_.empty();
}

void ModelFiles::define_model(const Form& form, Stretch stretch, std::size_t index) {
    if (form.size < 2 || !form.items()[1].is_name())
        fail(form.offset, "write (define-model name command ...)");
    struct Text {
        FormArena arena;
        Forms commands;
    };
    const auto text = std::make_shared<Text>();
    const auto begin = [this, text, stretch, index](bool has_same_names) {
        if (has_same_names) return;
        text->arena = {};
        const Form whole = read(stretch, text->arena).at(index);
        text->commands = whole.items().subspan(2);
        keep_strings(whole, session_.simulation());
    };
    const auto take_step = [this, text](std::size_t step) {
        has_defined_ = false;
        perform(text->commands[step]);
        session_.flush();
        return !has_defined_;
    };
    session_.define_model(upper_case(word(form.items()[1].atom)),
                          {begin, form.size - std::size_t{2}, take_step});
}

void ModelFiles::perform(const Form& form) {
    const std::string head = word(form.head());
    const Forms arguments = form.arguments();
    Script& script = session_.simulation().module<Script>();
    const CommandName command = session_.find(head);
    const bool is_for_files = is_listed(head, " require-extra add-dm-from written-for-act-r-version ");
    if (!form.is_list() || is_listed(head, " in-package export provide proclaim declaim ")) return;
    const bool names_model = head == "with-model" && !arguments.empty() &&
                             upper_case(word(arguments[0].atom)) == session_.simulation().model().name;
    if (head == "progn" || names_model) {
        for (const Form& each : arguments.subspan(names_model ? 1 : 0)) perform(each);
    } else if (is_listed(head, " defvar defparameter defconstant ")) {
        define_global(form, head != "defvar");
    } else if (is_definition(head)) {
        const std::string name = arguments.empty() ? "" : word(arguments[0].atom);
        if (lacking_feature(name) || session_.find(name))
            fail(form.offset, fmt::format("this defines '{}', which needs {}", name,
                                          lacking_feature(name).value_or("a Lisp, since it is built in")));
        definitions_[name] = {.offset = form.offset};
        has_defined_ = true;
    } else if (command &&
               (is_for_files || (!command.evaluates() && !find_command(head, driver_commands())))) {
        script.execute(command, arguments, form.offset);
    } else if (command && find_command(head, driver_commands())) {
        fail(form.offset, fmt::format("only a driver may call {}, and a model's file may not", head));
    } else if (const auto feature = lacking_feature(head); feature && !command) {
        fail(form.offset, fmt::format("'{}' needs {}, which cogspan lacks", head, *feature));
    } else {
        evaluate(form);
    }
}

void ModelFiles::define_global(const Form& form, bool anew) {
    if (form.size < 2 || !form.items()[1].is_name()) fail(form.offset, "a global needs a name");
    const std::string name = word(form.items()[1].atom);
    if (!anew && definitions_.contains(name)) return;
    has_defined_ = true;
    const std::optional<Value> value = form.size > 2 ? evaluate(form.items()[2], true) : Value();
    definitions_[name] = {value ? session_.simulation().names().preserve(*value) : "", form.offset};
}

std::optional<Value> ModelFiles::evaluate(const Form& form, bool may_skip) {
    Simulation& simulation = session_.simulation();
    LiveCompiler compiler(simulation);
    Production holder;
    Scope scope(holder);
    const Expression expression = ExpressionCompiler(scope, compiler).compile(form);
    const auto is_known = [&](Value callee) {
        return has(callee) && !definitions_.at(word(callee)).value.empty();
    };
    if (may_skip && (compiler.errors() != 0 || !calls_only(expression, is_known))) return {};
    try {
        compiler.require_sound();
        std::vector<Value> bindings(holder.variables.size());
        return cogspan::evaluate(expression, bindings, simulation);
    } catch (const InputError& error) {
        // Not as a Refusal, which would only be a warning.
        if (error.diagnostics().front().line != 0) throw InputError(error.diagnostics());
        fail(form.offset, error.diagnostics().front().message);
    }
}

bool ModelFiles::has(Value callee) const {
    return !definitions_.empty() && definitions_.contains(word(callee));
}

Value ModelFiles::invoke(Value callee, std::span<const Value> arguments) {
    Definition& definition = definitions_.at(word(callee));
    Names& names = session_.simulation().names();
    if (definition.value.empty())
        fail(definition.offset,
             fmt::format("the model uses {}, but this definition needs a Lisp; {}", word(callee), use_lisp));
    if (!arguments.empty()) definition.value = names.preserve(arguments[0]);
    return names.restore(definition.value);
}

/// The file compiler reads the table once, and its chunks are copied from that model.
void ModelFiles::add_table(const Call& call, const Form& name) {
    Simulation& simulation = session_.simulation();
    std::shared_ptr<const Model>& table = tables_[call.word(name)];
    Diagnostics unused;
    if (!table)
        table = compile_model({"add-dm-from", fmt::format("(define-model table (add-dm-from {}))",
                                                          call.names.preserve(call.name(name)))},
                              simulation.model().catalogue, {}, unused);
    const auto own = [&](Value value) { return call.names.restore(table->names.preserve(value)); };
    LiveCompiler& compiler = simulation.module<Script>().compiler();
    for (const ChunkDefinition& definition : std::span(table->chunks).subspan(table->built_in_chunks)) {
        Chunk chunk;
        for (const Slot& slot : table->slots_of(definition)) {
            compiler.types.declare_slot(own(slot.name).symbol());
            const Value value = own(slot.value);
            chunk.set(own(slot.name).symbol(), value);
            // A name such as /eh-m/ would otherwise be taken for a sign. A model may still define the others.
            const bool is_odd =
                value.is_name() &&
                std::ispunct(static_cast<unsigned char>(call.names.text(value.symbol()).front())) != 0;
            if (is_odd && !simulation.is_chunk(value)) simulation.define_chunk(value.symbol(), {});
        }
        if (simulation.is_chunk(own(definition.name)))
            call.lack(name, "a chunk of this table is defined already");
        simulation.module<Declarative>().add(own(definition.name).symbol(), chunk);
    }
}

} // namespace cogspan
