#include "language/patterns.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

class PatternReader {
public:
    PatternReader(PatternRules rules, Scope* scope, Compiler& compiler)
        : rules_(rules), scope_(scope), compiler_(compiler) {}

    Patterns read(Forms items) {
        if (!items.empty() && items[0].atom == symbols::isa) {
            if (items.size() == 1) compiler_.malformed(items[0], "'isa' must be followed by a chunk type");
            if (items.size() > 1) type_ = compiler_.types.find(items[1]);
            items = items.subspan(std::min<std::size_t>(2, items.size()));
        }
        while (!items.empty()) items = read_one(items);
        if (type_ != nullptr) add_defaults();
        return std::move(patterns_);
    }

private:
    /// Returns what is left. After an error that is nothing, since slots can no longer be told from values.
    Forms read_one(Forms items) {
        const auto relation = read_modifier(items[0], compiler_);
        const std::size_t length = relation ? 3 : 2;
        if (items.size() < length)
            return drop(items.back(), "'{}' has no value after it; slots and values come in pairs");
        if (relation > Relation::equal && !rules_.modifiers)
            return drop(items[0], "the modifier '{}' is for tests; a slot can only be set to a value here");
        const Form& slot = items[length - 2];
        const Form& value = items[length - 1];
        if (slot.atom == symbols::isa) return refuse(slot, "'{}' must come first, before any slot");
        if (!slot.is_name())
            return drop(slot, "{} is not a slot's name; is a slot or a value missing before it?");
        if (relation > Relation::unequal && !value.atom.is_number() && !compiler_.is_variable(value) &&
            !rules_.request_to)
            return refuse(value, "only numbers are ordered, so a comparison with {} can never hold");

        const bool parameter = compiler_.is_keyword(slot);
        if (parameter && relation > Relation::equal)
            return refuse(items[0],
                          "a request parameter takes no '{}'; give the value that is wanted, such as nil");
        if (lacks_colon(slot))
            return refuse(slot, "'{0}' is a request parameter here, and not a slot; write :{0}");
        if (!parameter && rules_.use != SlotUse::set) compiler_.note_tested(value);
        if (parameter)
            check_parameter(slot);
        else if (compiler_.is_variable(slot))
            compiler_.note_variable_slot(rules_.use);
        else
            compiler_.types.use_slot(slot, type_, rules_.use);
        (parameter ? patterns_.parameters : patterns_.slots)
            .push_back({compiler_.is_variable(slot) ? operand(slot, Mention::word) : Operand{slot.atom},
                        relation.value_or(Relation::equal),
                        operand(value, parameter ? Mention::word : mention())});
        return items.subspan(length);
    }

    Forms refuse(const Form& where, fmt::format_string<std::string> message) {
        compiler_.error(where, fmt::format(message, compiler_.word(where)));
        patterns_.whole = false;
        return {};
    }

    /// The same, for a fault that ACT-R finds too.
    Forms drop(const Form& where, fmt::format_string<std::string> message) {
        compiler_.malformed(where, fmt::format(message, compiler_.word(where)));
        patterns_.whole = false;
        return {};
    }

    Mention mention() const {
        if (!rules_.request_to) return rules_.use == SlotUse::requested ? Mention::refers : Mention::creates;
        // Other modules give their own meaning to words such as `lowest`.
        const bool of_chunks = rules_.use == SlotUse::set ||
                               compiler_.definitions().buffers[*rules_.request_to].name() == "retrieval";
        return of_chunks ? Mention::refers : Mention::word;
    }

    Operand operand(const Form& form, Mention mention) {
        if (!compiler_.is_variable(form)) return {compiler_.slot_value(form, mention)};
        if (scope_ != nullptr) return scope_->variable(form);
        refuse(form, "the variable {} has no meaning outside a production");
        return {form.atom};
    }

    bool lacks_colon(const Form& slot) const {
        return rules_.request_to && !compiler_.types.is_declared(slot.atom.symbol()) &&
               contains(compiler_.definitions().buffers[*rules_.request_to].declaration->request_parameters,
                        ":" + compiler_.word(slot));
    }

    void check_parameter(const Form& name) {
        if (!rules_.request_to && rules_.use == SlotUse::requested) return; // a chunk-spec, for any buffer
        if (!rules_.request_to)
            return void(drop(name, "{} is a request parameter, which only a +buffer> action takes"));
        if (std::ranges::any_of(patterns_.parameters,
                                [&](const Pattern& p) { return p.slot.constant == name.atom; }))
            return void(refuse(name, "{} is given twice in this request; keep one"));
        const BufferInfo& buffer = compiler_.definitions().buffers[*rules_.request_to];
        const std::vector<std::string>& known = buffer.declaration->request_parameters;
        const std::string word = compiler_.word(name);
        if (contains(known, word)) return;
        std::string hint = suggest(word, known);
        if (hint.empty() && !known.empty()) hint = fmt::format("; it has {}", fmt::join(known, ", "));
        compiler_.malformed(
            name, fmt::format("the {} buffer has no request parameter {}{}", buffer.name(), word, hint));
    }

    void add_defaults() {
        // As in ACT-R, `- slot value` leaves the default standing, since it does not say whether the slot is
        // filled.
        const auto displaces = [](const Pattern& p) {
            return p.relation != Relation::unequal || !p.value.constant;
        };
        // ACT-R 6 tests the type, and has defaults only for the chunks that it makes.
        const bool type_alone = type_->mark != symbols::nil && rules_.use != SlotUse::set;
        if (type_alone)
            return patterns_.slots.push_back({{type_->mark}, Relation::equal, {Value::integer(1)}});
        for (const Slot& slot : type_->defaults.slots())
            if (std::ranges::none_of(patterns_.slots, [&](const Pattern& p) {
                    return p.slot.constant == slot.name && displaces(p);
                }))
                patterns_.slots.push_back({{slot.name}, Relation::equal, {slot.value}});
    }

    PatternRules rules_;
    Scope* scope_;
    Compiler& compiler_;
    const ChunkType* type_ = nullptr;
    Patterns patterns_;
};

} // namespace

Operand Scope::variable(const Form& name) {
    if (const auto known = find(name.atom.symbol())) return {name.atom, *known};
    named_[name.atom.symbol()] = mentions_.size();
    return fresh(name);
}

Operand Scope::fresh(const Form& name) {
    mentions_.push_back(name);
    production_.variables.push_back(name.atom.symbol());
    return {name.atom, static_cast<std::uint32_t>(mentions_.size() - 1)};
}

std::optional<std::uint32_t> Scope::find(Symbol name) const {
    const auto known = named_.find(name);
    return known != named_.end() ? std::optional(known->second) : std::nullopt;
}

std::optional<Relation> read_modifier(const Form& form, const Compiler& compiler) {
    constexpr std::string_view modifiers[] = {"=", "-", "<", ">", "<=", ">="};
    if (!form.is_name()) return {};
    const auto* found = std::ranges::find(modifiers, compiler.names().text(form.atom.symbol()));
    return found != std::end(modifiers) ? std::optional(static_cast<Relation>(found - modifiers))
                                        : std::nullopt;
}

Patterns read_patterns(Forms items, PatternRules rules, Scope* scope, Compiler& compiler) {
    return PatternReader(rules, scope, compiler).read(items);
}

Request outline_request(BufferId buffer, const Patterns& patterns) {
    Request request{.buffer = buffer};
    for (const Pattern& p : patterns.slots)
        request.tests.push_back({p.slot.constant.symbol(), p.relation, p.value.constant});
    for (const Pattern& p : patterns.parameters)
        request.parameters.push_back({p.slot.constant.symbol(), p.relation, p.value.constant});
    return request;
}

} // namespace cogspan
