#include "commands/cogspan.h"
#include "commands/session.hpp"
#include "commands/turns.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <cstring>

struct cogspan_session final : cogspan::Client { // NOLINT(readability-identifier-naming)
    using Value = cogspan::Value;

    explicit cogspan_session(cogspan_callback given) : callback(given) {}

    cogspan::Names& names() { return session.simulation().names(); }

    /// Only a CALL may come back with commands of its own.
    Value ask(const std::string& request, bool pauses = false) {
        std::unique_ptr<char, decltype(&std::free)> reply(nullptr, std::free);
        {
            std::optional<cogspan::Turns::Pause> pause;
            if (pauses) pause.emplace(turns);
            reply.reset(callback(request.c_str()));
        }
        if (!reply) throw std::runtime_error("a callback failed");
        return pauses ? names().restore(reply.get()) : Value::boolean(std::strcmp(reply.get(), "NIL") != 0);
    }

    bool has_function(Value name) override {
        return static_cast<bool>(ask(fmt::format("(HAS {})", names().preserve(name))));
    }

    Value call(Value function, std::span<const Value> arguments) override {
        std::string request = "(CALL " + names().preserve(function);
        for (const Value argument : arguments) request += ' ' + names().preserve(argument);
        return ask(request + ')', true);
    }

    void print(std::string_view channel, std::string_view text) override {
        ask(fmt::format("(PRINT \"{}\" {})", channel, quoted(text)));
    }

    static std::string quoted(std::string_view text) {
        std::string result = "\"";
        for (const char c : text) result += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        return result + '"';
    }

    std::string evaluate(std::string_view text) {
        const cogspan::Turns::Turn turn(turns);
        if (turn.is_outermost()) session.simulation().tidy();
        const cogspan::InterruptWatch watch([this] { ask("(POLL)"); });
        const std::vector<Value> items = names().items(names().restore(text));
        if (items.empty()) throw cogspan::InputError("a call is a list that starts with a command's name");
        return names().preserve(
            session.evaluate(names().display(items[0]), std::span(items).subspan(1), items[0].is_string()));
    }

    cogspan_callback callback;
    cogspan::Turns turns;
    cogspan::Session session{*this, cogspan::standard_catalogue()};
};

cogspan_session* cogspan_open(cogspan_callback callback) {
    try {
        return new cogspan_session(callback);
    } catch (const std::exception&) {
        return nullptr;
    }
}

void cogspan_close(cogspan_session* session) { delete session; }

char* cogspan_evaluate(cogspan_session* session, const char* call) {
    try {
        return strdup(("(T " + session->evaluate(call) + ')').c_str());
    } catch (const std::exception& error) {
        return strdup(("(NIL " + cogspan_session::quoted(error.what()) + ')').c_str());
    }
}

char* cogspan_commands() {
    using namespace cogspan;
    std::vector<std::string> entries;
    const auto add = [&](std::span<const CommandDeclaration> commands) {
        for (const CommandDeclaration& command : commands) {
            const std::string macro = !command.is(trait::macro) ? "NIL"
                                      : command.rest            ? std::to_string(command.positional.size())
                                                                : "T";
            entries.push_back(fmt::format("(\"{}\" {} {})", command.name, macro,
                                          command.is(trait::many_values) ? "T" : "NIL"));
        }
    };
    add(driver_commands());
    for (const ModuleDeclaration* module : standard_catalogue()) add(module->commands);
    return strdup(fmt::format("({})", fmt::join(entries, " ")).c_str());
}
