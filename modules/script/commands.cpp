#include "script/commands.hpp"

#include "support/ranges.hpp"

namespace cogspan {

Value for_each_form(const Call& call, Forms forms, const std::function<Value(const Form&)>& act) {
    return call.names.list(collect(forms, [&](const Form& form) -> Value {
        Value result;
        const bool is_done = static_cast<bool>(unless_refused(call, {}, [&]() -> Value {
            result = act(form);
            return symbols::t;
        }));
        return is_done ? result : call.names.symbol(":error");
    }));
}

Value for_each_described(const Call& call, const std::function<std::vector<Value>()>& all,
                         const std::function<Value(const Form& name, Forms parameters, bool sets)>& act) {
    const auto has_keyword = [&](Forms items, std::size_t index) {
        return index < items.size() && is_keyword(items[index], call.names);
    };
    std::vector<Value> results;
    const auto describe = [&](Forms items) {
        const bool of_all = items.empty() || has_keyword(items, 0);
        const Forms parameters = items.subspan(of_all ? 0 : 1);
        std::vector<Form> named;
        if (of_all)
            named =
                collect(all(), [&](Value name) { return Form{.atom = name, .offset = call.whole.offset}; });
        else
            append(named, items[0].is_list() ? items[0].items() : items.first(1));
        const bool sets = parameters.size() > 1 && !has_keyword(parameters, 1);
        if (sets && parameters.size() % 2 != 0)
            call.lack(parameters.back(), "parameters and values come in pairs, such as :name 1");
        append(results, call.names.items(for_each_form(
                            call, named, [&](const Form& name) { return act(name, parameters, sets); })));
    };
    const Forms given = call.rest;
    if (given.empty() || has_keyword(given, 0) || has_keyword(given, 1) ||
        (given.size() == 1 && !has_keyword(given[0].items(), 1)))
        describe(given);
    else
        for (const Form& each : given) describe(each.is_list() ? each.items() : Forms(&each, 1));
    return call.names.list(results);
}

} // namespace cogspan
