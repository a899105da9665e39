#include "commands/cogspan.h"
#include "commands/session.hpp"
#include "commands/turns.hpp"
#include "standard/catalogue.hpp"
#include "support/interrupt.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <cfenv>
#include <cstring>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace {

/// Lisp traps overflows and the like, and the library counts on infinities. This changes from one mode to
/// the other for the length of a scope. A null mode traps nothing.
class FloatMode {
public:
#ifdef __x86_64__
    // The library does no arithmetic in the x87 unit, and leaving that alone is six times as quick.
    using Mode = unsigned;
    explicit FloatMode(const Mode* mode) : before(_mm_getcsr()) {
        _mm_setcsr(mode != nullptr ? *mode : _MM_MASK_MASK);
    }
    ~FloatMode() { _mm_setcsr(before); }
#else
    using Mode = std::fenv_t;
    explicit FloatMode(const Mode* mode) {
        std::fegetenv(&before);
        std::fesetenv(mode != nullptr ? mode : FE_DFL_ENV);
    }
    ~FloatMode() { std::fesetenv(&before); }
#endif
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

    Mode before{};
};

thread_local const FloatMode::Mode* clients_mode = nullptr;

} // namespace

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
            const FloatMode mode(clients_mode);
            reply.reset(callback(request.c_str()));
        }
        if (!reply) throw std::runtime_error("a callback failed");
        if (!pauses) return Value::boolean(std::strcmp(reply.get(), "NIL") != 0);
        cogspan::FormArena arena;
        return pack(arena.restore(reply.get(), cogspan::nowhere, names()), names());
    }

    bool has_function(Value name) override {
        return static_cast<bool>(ask("(HAS " + names().preserve(name) + ')'));
    }

    Value call(Value function, std::span<const Value> arguments) override {
        std::string request;
        request.reserve(100);
        names().preserve(function, request += "(CALL ");
        for (const Value argument : arguments) names().preserve(argument, request += ' ');
        return ask(request += ')', true);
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
        cogspan::FormArena arena;
        const cogspan::Forms items = arena.restore(text, cogspan::nowhere, names()).items();
        const Value name = items.empty() ? Value() : items[0].atom;
        if (!name.is_name() && !name.is_string())
            throw cogspan::InputError("a call is a list that starts with a command's name");
        const Value result =
            session.evaluate(name.is_string() ? names().string_text(name) : names().text(name.symbol()),
                             items.subspan(1), name.is_string());
        std::string reply;
        reply.reserve(100);
        names().preserve(result, reply += "(T ");
        reply += ')';
        return reply;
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
        const FloatMode mode(nullptr);
        const cogspan::Temporarily in_callbacks(clients_mode, &mode.before);
        return strdup(session->evaluate(call).c_str());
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
