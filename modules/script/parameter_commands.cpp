// sgp and its like, at run time.
#include "declarative/retrieval.hpp"
#include "language/live_compiler.hpp"
#include "language/parameter_values.hpp"
#include "language/unsupported.hpp"
#include "procedural/procedural.hpp"
#include "script/commands.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

/// The changes of one command, which are taken back unless they can all be followed.
class ParameterChange {
public:
    explicit ParameterChange(const Call& call)
        : call_(call), simulation_(call.simulation), script_(script_of(call)) {}

    /// Returns the list of what each pair gives.
    Value make(Forms pairs) {
        std::vector<Value> results;
        try {
            for (; !pairs.empty(); pairs = pairs.subspan(2))
                results.push_back(set(pairs[0], unquoted(pairs[1])));
            finish();
        } catch (...) {
            take_back();
            throw;
        }
        if (bears_on_choice_) simulation_.module<Procedural>().try_again();
        return call_.names.list(results);
    }

    Value get(const Form& name) {
        const std::string word = call_.word(name);
        Names& names = call_.names;
        if (word == ":seed" && script_.driven && !simulation_.parameters().draws_as_act_r())
            seed(simulation_.random().next() >> 33, 0);
        finish();
        if (word == ":seed" && simulation_.parameters().draws_as_act_r()) {
            const auto [first, drawn] = simulation_.twister_place();
            return names.restore(fmt::format("({} {})", first, drawn));
        }
        const Parameters::Entry* entry = simulation_.parameters().find(word);
        if (entry == nullptr && is_display_only(word))
            return names.restore(script_.display_settings.try_emplace(word, "NIL").first->second);
        if (entry == nullptr) return lacking_feature(word) ? Value() : refuse_name(name);
        const unsigned kinds = entry->declaration.accepts;
        if (entry->value == "nil") return {};
        if (simulation_.definitions().find_formula(word) != nullptr) return names.string(entry->value);
        return (kinds & (accepts::words | accepts::additions)) != 0 ? listed(word)
                                                                    : names.restore(entry->value);
    }

private:
    Value listed(const std::string& parameter) const {
        Names& names = call_.names;
        return names.list(names.items(names.restore('(' + simulation_.parameters().text(parameter) + ')')));
    }

    Value refuse_name(const Form& name) const {
        call_.complain(name, unknown_parameter(call_.word(name), simulation_.parameters()));
        return call_.names.symbol(":bad-parameter-name");
    }

    Value set(const Form& name, const Form& value) {
        const std::string word = call_.word(name);
        const Value given = pack(value, call_.names);
        if (word == ":seed" && script_.ignores_file_seeds && name.offset != nowhere) return given;
        const Parameters::Entry* entry = simulation_.parameters().find(word);
        if (entry == nullptr) {
            const auto feature = lacking_feature(word);
            if (feature && given)
                call_.lack(name, fmt::format("{} needs {}, which cogspan lacks", word, *feature));
            if (!feature && !is_display_only(word)) return refuse_name(name);
            script_.display_settings[word] = call_.names.preserve(given);
            return given;
        }
        const ParameterDeclaration declaration = entry->declaration; // the entry may move
        const std::string text = parameter_text(*entry, value, call_.names);
        check(*entry, name, value, text);
        try {
            if ((declaration.accepts & accepts::hook) != 0 && text != "nil" && !value.is_list())
                script_.require_callable(call_, value, true);
            change(word, text);
            bears_on_choice_ |= simulation_.parameters().find(word)->module == "procedural" ||
                                is_listed(word, " :er :esc :md :nu :do-not-harvest :do-not-query ");
        } catch (const InputError& fault) {
            // Some of our ranges end sooner than ACT-R's, which would not skip such a value.
            if (given.is_number() && given.number() > declaration.range.high)
                call_.lack(value, fault.diagnostics().front().message);
            if (dynamic_cast<const Refusal*>(&fault) != nullptr)
                script_.complain(fault.diagnostics().front());
            else
                call_.complain(value, fault.diagnostics().front().message);
            return call_.names.symbol(":invalid-value");
        }
        if (!declaration.variables.empty()) set_formula(declaration, value);
        if (word == ":seed") seed_from(value);
        if (word == ":act-r-version" && text == "6")
            for (const auto& [other, usual] : {std::pair(":ga", "1"), std::pair(":imaginal-activation", "0")})
                if (simulation_.parameters().text(other) ==
                    simulation_.parameters().find(other)->declaration.initial)
                    change(other, usual);
        return (declaration.accepts & accepts::additions) != 0 && simulation_.parameters().on(word)
                   ? listed(word)
                   : given;
    }

    void check(const Parameters::Entry& entry, const Form& name, const Form& value,
               const std::string& text) const {
        const std::string& word = entry.declaration.name;
        const Catalogue& catalogue = simulation_.model().catalogue;
        const auto module = std::ranges::find(catalogue, entry.module, &ModuleDeclaration::name);
        if (module != catalogue.end() && !(*module)->adjustable && text != entry.value)
            call_.lack(name,
                       fmt::format("the module {} reads {} only as the model loads", entry.module, word));
        if ((word == ":v" || word == ":cmdt") && value.atom.is_string())
            call_.lack(
                value,
                fmt::format("{} cannot name a file here; send the program's output to one instead", word));
    }

    void change(const std::string& name, const std::string& text) {
        const std::string before = simulation_.parameters().text(name);
        if (text == before) return;
        simulation_.revise_settings().parameters.set(name, text);
        before_.push_back({name, before});
    }

    void set_formula(const ParameterDeclaration& declaration, const Form& value) {
        if (!formulas_) formulas_ = simulation_.definitions().formulas;
        std::vector<Formula>& formulas = simulation_.revise_settings().formulas;
        std::erase_if(formulas, [&](const Formula& each) { return each.parameter == declaration.name; });
        if (value.atom.is_number()) return;
        LiveCompiler& compiler = script_.compiler();
        compiler.keeps_constants = true;
        formulas.push_back(compile_formula(declaration, value, compiler));
        compiler.require_sound();
    }

    void seed_from(const Form& value) {
        const std::vector<std::string> words = simulation_.parameters().words(":seed");
        if (script_.driven) change(":rng", "mt19937");
        if (const auto conflict = parameter_conflict(simulation_.parameters());
            conflict && conflict->name == ":seed")
            call_.lack(value, conflict->value);
        if (words.size() != 2) call_.lack(value, ":seed must be two whole numbers, such as (200 4)");
        seed(std::stoull(words[0]), std::stoull(words[1]));
        script_.is_seeded = true;
    }

    /// Under a driver, a seed asks for ACT-R's own generator.
    void seed(std::uint64_t first, std::uint64_t drawn) {
        if (script_.driven) change(":rng", "mt19937");
        const bool twists = simulation_.parameters().draws_as_act_r();
        simulation_.random() = Random(twists ? first : first + Random::mix(drawn)).branch(0);
        if (twists) simulation_.random().skip_twists(drawn);
    }

    void finish() {
        if (before_.empty() && !formulas_) return;
        const Parameters& parameters = simulation_.parameters();
        for (const Parameters::Entry& entry : parameters.entries())
            for (const Setting& implied : entry.declaration.implies)
                if (entry.value != "nil" && !parameters.unmet_need(entry.declaration.name))
                    change(implied.name, implied.value);
        if (const auto conflict = parameter_conflict(parameters)) call_.lack(call_.whole, conflict->value);
        if (!simulation_.is_setting_up()) simulation_.forbid_saving(call_.command.name);
        follow();
        if (simulation_.module<DeclarativeModule>().base_levels().lacks_times())
            call_.lack(
                call_.whole,
                "this needs the times of references that were not kept; set :bll and :ol before the run");
        before_.clear();
    }

    void follow() {
        simulation_.revise_settings().configure_buffers();
        simulation_.reconfigure();
    }

    void take_back() {
        if (before_.empty() && !formulas_) return;
        for (auto each = before_.rbegin(); each != before_.rend(); ++each)
            simulation_.revise_settings().parameters.set(each->name, each->value);
        if (formulas_) simulation_.revise_settings().formulas = *formulas_;
        follow();
    }

    const Call& call_;
    Simulation& simulation_;
    Script& script_;
    std::vector<Setting> before_;
    bool bears_on_choice_ = false; ///< even if the value is as it was, ACT-R then tries the productions again
    std::optional<std::vector<Formula>> formulas_; ///< as they were, if one has been set
};

Value show_parameter(const Call& call, const Form& name) {
    const Value value = ParameterChange(call).get(name);
    if (const Parameters::Entry* entry = call.simulation.parameters().find(call.word(name)))
        call.print(fmt::format("{} {} (default {}) : {}", upper_case(entry->declaration.name),
                               call.names.print(value), upper_case(entry->declaration.initial),
                               entry->declaration.help));
    return value;
}

Value general_parameters(Call& call) {
    if (call.rest.empty()) {
        for (const std::string& name : collect(call.simulation.parameters().entries(),
                                               [](const auto& entry) { return entry.declaration.name; }))
            if (name != ":seed") show_parameter(call, {.atom = call.names.symbol(name)});
        return {};
    }
    if (std::ranges::all_of(call.rest, [&](const Form& each) { return is_keyword(each, call.names); }))
        return call.names.list(
            collect(call.rest, [&](const Form& name) { return show_parameter(call, name); }));
    if (call.rest.size() % 2 != 0) call.expect(call.rest.back(), "a parameter and its value");
    return ParameterChange(call).make(call.rest);
}

/// Another program's string is a command's name if the parameter is a hook, and otherwise a word or a number.
Value set_parameter_value(Call& call) {
    Form pair[] = {call["name"], call["value"]};
    const Parameters::Entry* entry = call.simulation.parameters().find(call.word(pair[0]));
    const Value word = call.names.decode(pair[1].atom);
    if (entry == nullptr || (entry->declaration.accepts & accepts::hook) == 0 || !word.is_name())
        pair[1].atom = word;
    return call.names.items(ParameterChange(call).make(pair)).front();
}

} // namespace

Commands parameter_commands() {
    return {
        {"sgp &rest parameters", trait::macro | trait::builds, general_parameters,
         "Sets parameters or, given no values, prints and gives them"},
        {"get-parameter-value name", trait::reads | trait::plain_text,
         [](Call& call) { return ParameterChange(call).get(call["name"]); }, "One parameter's value"},
        {"set-parameter-value name $value", trait::plain_text | trait::builds, set_parameter_value,
         "Sets one parameter"},
    };
}

} // namespace cogspan
