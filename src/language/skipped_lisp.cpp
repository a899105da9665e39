#include "language/skipped_lisp.hpp"

#include "language/builtins.hpp"
#include "language/load_time_code.hpp"
#include "language/unsupported.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>
#include <utility>

namespace cogspan {
namespace {

constexpr std::string_view way_out =
    ", put #-cogspan before the form if the model can do without it, or load the file with the Lisp client";

constexpr std::string_view tracing_parameters = " :v :cmdt :trace-detail :model-warnings :act :sact :ult ";

class SkippedLisp {
public:
    SkippedLisp(std::span<const Command> file, std::span<const std::string> commands, FileCompiler& compiler)
        : compiler_(compiler), commands_(commands), code_(file, compiler) {
        for (const Command& command : file) {
            if (!contains(commands, command.name) || only_prints(command.name, command.form.arguments()))
                continue;
            if (command.place == Place::before)
                compiler.error(command.form, fmt::format("ACT-R ignores '{}' before define-model; move it "
                                                         "inside the model",
                                                         command.name));
            if (command.place == Place::after) first_outside_ = std::min(first_outside_, command.form.offset);
            last_change_ = command.form.offset;
        }
        for (const auto& [name, values] : compiler.assignments) {
            if (!compiler.used_globals.contains(name)) continue;
            uses_globals_ = true;
            last_change_ = std::max(last_change_, values.back().offset);
        }
    }

    void report(const Command& command) {
        const Form& form = command.form;
        if (contains(form.items(), compiler_.names().symbol("==>"), &Form::atom))
            return compiler_.error(
                form.items()[0],
                fmt::format("there is no command '{}'; a production starts with (p name", command.name));
        if (is_definition(command.name) && form.size > 1 && is_provided(compiler_.word(form.items()[1])))
            return refuse(form,
                          fmt::format("redefines '{}', which is built in", compiler_.word(form.items()[1])),
                          "Give it another name");

        const Moment moment{command.place == Place::before,
                            form.offset<last_change_, form.offset> first_outside_};
        if (std::exchange(moment_, moment) != moment) code_.forget();
        for (const LoadTimeCall& call : code_.calls(form))
            if (refuse_call(command, call)) return;
        if (command.place == Place::inside && is_display_only(command.name))
            compiler_.warning(form, fmt::format("'{}' only prints in ACT-R, and is ignored", command.name));
        else
            noted_.push_back(form);
    }

    void finish() {
        if (noted_.empty()) return;
        compiler_.report(Severity::note, noted_.front(),
                         fmt::format("skipped {} of Lisp, starting here; cogspan runs none",
                                     noted_.size() == 1 ? "1 form" : fmt::format("{} forms", noted_.size())));
    }

private:
    /// What decides whether a call matters, besides the call itself.
    struct Moment {
        bool before_model = true;
        bool model_unfinished = false;
        bool after_outside_command = false;

        friend bool operator==(const Moment&, const Moment&) = default;
    };

    bool refuse_call(const Command& command, const LoadTimeCall& call) {
        const auto& [name, arguments] = call;
        const auto because = [&](const std::string& cause, const std::string& remedy) {
            refuse(command.form, cause, remedy);
            return true;
        };
        if (only_prints(name, arguments) || loads_act_r(call)) return false;
        if (contains(commands_, name))
            return because(fmt::format("calls '{}' to build the model", name), "Write out what it makes");
        if (const auto feature = lacking_feature(name)) {
            compiler_.error(
                command.form,
                fmt::format("'{}' needs {}, which cogspan lacks. Write out in this file what it makes{}",
                            name, *feature, way_out));
            return true;
        }
        if (const auto global = changed_global(call))
            return because(fmt::format("changes {}, which the model uses", *global),
                           fmt::format("Give the value with defparameter or --set '{}=VALUE'", *global));
        if (name == "reset" || name == "reload")
            return moment_.after_outside_command &&
                   because("resets the model, which undoes the commands that stand outside define-model",
                           "Move those inside the model");
        if (runs_model(name))
            return moment_.model_unfinished &&
                   because("runs the model, which the file then goes on to change",
                           "Keep one version of the model in the file");
        if (command.place == Place::inside && compiler_.parameters().draws_as_act_r() &&
            is_listed(name, " act-r-random act-r-noise permute-list ")) {
            compiler_.error(command.form, fmt::format("in ACT-R, '{}' draws a random number here, which :rng "
                                                      "mt19937 cannot follow; remove this for both programs",
                                                      name));
            return true;
        }
        if (is_harmless_lisp(name) || find_pure_function(name) != nullptr) return false;
        // Until there is a model, a global is all that an unknown function could change.
        if (moment_.before_model && !uses_globals_) return false;

        const std::string hint = name == command.name && name.size() > 2 ? suggest(name, commands_) : "";
        if (hint.empty())
            return because(name.empty() ? "calls a function that it computes, which could change the model"
                                        : fmt::format("calls '{}', which could change the model", name),
                           "Write out what it makes");
        compiler_.error(command.form.items()[0], fmt::format("there is no command '{}'{}", name, hint));
        return true;
    }

    void refuse(const Form& form, const std::string& cause, const std::string& remedy) {
        compiler_.error(form,
                        fmt::format("this Lisp {}, but cogspan runs no Lisp. {}{}", cause, remedy, way_out));
    }

    bool is_provided(const std::string& name) const {
        return (contains(commands_, name) && name != "p") || compiler_.used_functions.contains(name);
    }

    /// Asks for values, or sets only parameters that shape the trace.
    bool only_prints(const std::string& name, Forms arguments) const {
        if (name != "sgp" && name != "spp" && name != "sdp") return is_display_only(name);
        if (std::ranges::any_of(arguments, &Form::is_list) && name != "sgp") return false;
        for (std::size_t i = 0; i + 1 < arguments.size(); ++i)
            if (compiler_.is_keyword(arguments[i]) && !compiler_.is_keyword(arguments[i + 1]) &&
                !is_display_only(compiler_.word(arguments[i])) &&
                !is_listed(compiler_.word(arguments[i]), tracing_parameters))
                return false;
        return true;
    }

    bool loads_act_r(const LoadTimeCall& call) const {
        if (call.name != "load" || call.arguments.empty() || !call.arguments[0].atom.is_string())
            return false;
        const std::string path = compiler_.word(call.arguments[0]);
        return path.ends_with("load-act-r.lisp\"") || path.ends_with("load-single-threaded-act-r.lisp\"");
    }

    std::optional<std::string> changed_global(const LoadTimeCall& call) const {
        if (!is_assignment(call.name)) return {};
        const bool pairs = call.name.find("set") != std::string::npos;
        for (std::size_t i = call.name.starts_with("push") ? 1 : 0; i < call.arguments.size(); i += 2) {
            if (auto global = global_in(call.arguments[i])) return global;
            if (!pairs) break;
        }
        return {};
    }

    /// A place may be a part of a global, as in (nth 0 *items*). One that the user has set has no
    /// assignments.
    std::optional<std::string> global_in(const Form& place) const {
        if (place.is_name() && compiler_.used_globals.contains(place.atom.symbol()) &&
            compiler_.assignments.contains(place.atom.symbol()))
            return compiler_.word(place);
        const std::size_t whole =
            is_listed(compiler_.word(place.head()), " nth nthcdr gethash assoc ") ? 1 : 0;
        return whole < place.arguments().size() ? global_in(place.arguments()[whole]) : std::nullopt;
    }

    FileCompiler& compiler_;
    std::span<const std::string> commands_;
    LoadTimeCode code_;
    bool uses_globals_ = false;
    std::uint32_t last_change_ = 0;                   ///< to the model, or to a global that it uses
    std::uint32_t first_outside_ = ~std::uint32_t{0}; ///< of the commands after define-model
    Moment moment_;
    std::vector<Form> noted_;
};

} // namespace

void report_skipped(std::span<const Command> file, std::span<const Command> skipped,
                    std::span<const std::string> known_commands, FileCompiler& compiler) {
    SkippedLisp lisp(file, known_commands, compiler);
    for (const Command& command : skipped)
        if (compiler.errors() <= limits::diagnostics) lisp.report(command);
    lisp.finish();
}

} // namespace cogspan
