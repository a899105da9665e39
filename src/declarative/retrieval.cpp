#include "declarative/retrieval.hpp"

#include "declarative/single_precision.hpp"
#include "kernel/archive.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

constexpr BufferId no_request = 0xFFFF;

struct SavedChunk {
    Symbol name = symbols::nil;
    Symbol ancestor = symbols::nil;
    Chunk chunk;

    void serialize(Archive& archive) {
        archive("name", name);
        archive("ancestor", ancestor);
        chunk.serialize(archive);
    }
};

std::vector<SavedChunk> chunks_from(const Memory& memory, ChunkId first) {
    std::vector<SavedChunk> chunks;
    for (ChunkId id = first; id < memory.size(); ++id)
        chunks.push_back({memory.name(id), memory.ancestor(id), Chunk(memory.chunk(id))});
    return chunks;
}

} // namespace

std::string request_text(const Request& request, const Names& names) {
    std::string text;
    for (const auto& tests : {request.tests, request.parameters})
        for (const SlotTest& test : tests)
            text += fmt::format("  {}{} {}", modifier_text(test.relation), lower_case(names.text(test.slot)),
                                names.print(test.value));
    return text;
}

std::string slots_text(ChunkView slots, const Names& names) {
    std::string text;
    for (const auto& [name, value] : slots)
        text += fmt::format("  {} {}", lower_case(names.text(name)), names.print(value));
    return text;
}

DeclarativeModule::DeclarativeModule(Simulation& simulation)
    : Declarative(simulation), buffer_(simulation.buffer_id("retrieval")),
      base_levels_(simulation.parameters()), competition_(simulation, memory_, base_levels_, finsts_),
      fan_(simulation, memory_, copied_fans_), strengths_(simulation.model().strengths),
      recently_retrieved_(simulation.names().symbol(":recently-retrieved")),
      penalty_parameter_(simulation.names().symbol(":mp-value")),
      threshold_parameter_(simulation.names().symbol(":rt-value")),
      reset_(simulation.names().symbol("reset")) {
    const Model& model = simulation.model();
    // With room for what a run adds, or its first new chunk would move them all.
    const auto with_room = [](std::size_t count) { return count + count / 4; };
    memory_.reserve(with_room(model.chunks.size()), with_room(model.slots.size()),
                    with_room(model.names.symbol_count()));
    base_levels_.reserve(with_room(model.chunks.size()));
    for (const ChunkDefinition& chunk : model.chunks) {
        if (!chunk.in_memory) continue;
        add_chunk(chunk.name, model.slots_of(chunk), symbols::nil, 0);
    }
    for (const ChunkHistory& history : model.histories)
        base_levels_.set(memory_.find(history.chunk).value(), history);
    base_levels_.keep();
    initial_size_ = memory_.size();
    simulation.store_chunks_in(*this);
}

void DeclarativeModule::configure() {
    const Parameters& parameters = simulation.parameters();
    subsymbolic_ = parameters.on(":esc");
    latency_factor_ms_ = static_cast<float>(duration_ms(parameters.number(":lf")));
    latency_exponent_ = static_cast<float>(parameters.number(":le"));
    default_probe_.threshold = static_cast<float>(parameters.number(":rt"));
    default_probe_.penalty = subsymbolic_ ? parameters.optional_number(":mp") : std::nullopt;
    finsts_.configure(static_cast<std::size_t>(parameters.number(":declarative-num-finsts")),
                      duration_ms(parameters.number(":declarative-finst-span")));
    request_hook_ = simulation.hook(":retrieval-request-hook");
    set_hook_ = simulation.hook(":retrieval-set-hook");
    retrieved_hook_ = simulation.hook(":retrieved-chunk-hook");
    add_hook_ = simulation.hook(":chunk-add-hook");
    merge_hook_ = simulation.hook(":chunk-merge-hook");
    base_levels_.configure(parameters);
    competition_.configure();
    fan_.configure();
    const bool fans = parameters.text(":association") == "fan" && parameters.on(":mas");
    competition_.use(rule_ != nullptr ? rule_ : fans ? &fan_ : nullptr);

    const auto period = parameters.optional_number(":declarative-stuffing");
    stuffing_period_ = period ? std::optional(duration_ms(static_cast<float>(*period))) : std::nullopt;
    if (period && !std::exchange(stuffing_, true)) schedule_maintenance(Step::check_stuffing, 0);
}

void DeclarativeModule::reset() {
    memory_.truncate(initial_size_);
    fan_.reset();
    competition_.similarities().table().reset();
    strengths_.resize(initial_strengths_);
    base_levels_.reset();
    finsts_.clear();
    competition_.permanent_noise().reset();
    copied_fans_.clear();
    stuffing_ = stuffing_period_.has_value();
    if (stuffing_) schedule_maintenance(Step::check_stuffing, 0);
    state_ = {};
    mismatch_ = 0;
    retrievals_ = 0;
}

bool DeclarativeModule::keep_start() {
    initial_size_ = memory_.size();
    initial_strengths_ = strengths_.size();
    base_levels_.keep();
    fan_.keep_start();
    competition_.similarities().table().keep_start();
    competition_.permanent_noise().keep_start();
    return true;
}

void DeclarativeModule::drop_start() {
    initial_strengths_ = initial_size_ = 0;
    base_levels_.keep_none();
    fan_.drop_start();
    competition_.similarities().table().drop_start();
    competition_.permanent_noise().drop_start();
}

void DeclarativeModule::serialize(Archive& archive) {
    std::vector<SavedChunk> learned = chunks_from(memory_, initial_size_);
    archive("learned", learned);
    for (std::size_t i = 0; i < learned.size() && archive.loading(); ++i) {
        archive.require(Value(learned[i].name).is_name() && !memory_.find(learned[i].name),
                        "a chunk's name is taken");
        add_chunk(learned[i].name, learned[i].chunk, learned[i].ancestor, 0);
    }
    base_levels_.serialize(archive, memory_);
    competition_.permanent_noise().serialize(archive);
    archive("copied_fans", copied_fans_);
    for (const auto& [name, fan] : copied_fans_) archive.require(fan >= 1, "a fan is under 1");
    archive("stuffing", stuffing_);
    archive("finsts", finsts_);
    archive("busy", state_.busy);
    archive("error", state_.error);
    if (!state_.busy) request_ = {};
    archive("request", request_);
    archive("mismatch", mismatch_);
}

// Storing

Symbol DeclarativeModule::merge(const Buffer& buffer) {
    if (stuffing_period_ && &buffer == &simulation.buffer(buffer_) && !std::exchange(stuffing_, true))
        schedule_maintenance(Step::check_stuffing, 0, priority::min);
    if (!copied_fans_.empty()) copied_fans_.erase(buffer.name);
    const Symbol name = merge(buffer.name, buffer.chunk, buffer.original);
    if (name != symbols::nil) competition_.permanent_noise().note_stored(buffer, symbols::nil);
    return name;
}

Symbol DeclarativeModule::merge(Symbol name, ChunkView chunk, Symbol like) {
    const auto id = memory_.find_equal(chunk, like);
    if (!id) return symbols::nil;
    base_levels_.reference(*id, simulation.now());
    if (merge_hook_) notify(merge_hook_, name);
    return memory_.name(*id);
}

void DeclarativeModule::set_history(ChunkId id, const ChunkHistory& history) {
    base_levels_.set(id, history);
    history_set(id, history.assessed);
}

void DeclarativeModule::give_strength(const ChunkPair& pair) {
    strengths_.push_back(pair);
    fan_.fixed().set(pair);
    strength_given();
}

float DeclarativeModule::strength(Symbol source, ChunkId target) {
    if (rule_ == nullptr) return fan_.strength(source, target);
    double sum = 0;
    for (const Spreading::Link& link : rule_->links())
        if (link.source == source && link.target == memory_.name(target) &&
            (link.buffer == Spreading::Link::any_buffer ||
             simulation.buffer_info(link.buffer).activation != 0))
            sum += link.strength;
    return static_cast<float>(sum);
}

void DeclarativeModule::add_chunk(Symbol name, ChunkView chunk, Symbol ancestor, Time creation) {
    const auto parent = memory_.find(ancestor);
    if (parent && memory_.ancestor(*parent) != symbols::nil) ancestor = memory_.ancestor(*parent);
    fan_.note_added(memory_.add(name, chunk, ancestor));
    base_levels_.add(creation, parent);
}

void DeclarativeModule::add(Symbol name, ChunkView chunk) {
    add_chunk(name, chunk, symbols::nil, simulation.now());
    notify(add_hook_, name);
}

void DeclarativeModule::add(Symbol name, const Buffer& buffer) {
    add_chunk(name, buffer.chunk, buffer.ancestor, simulation.now());
    competition_.permanent_noise().note_stored(buffer, name);
    notify(add_hook_, name);
}

void DeclarativeModule::note_copy(BufferId id, const Buffer& buffer) {
    competition_.permanent_noise().note_copy(buffer);
    // Only a copy with a name of its own can be a source.
    if (spreading() != &fan_ || buffer.original == symbols::nil ||
        simulation.buffer_info(id).reused_name != symbols::nil)
        return;
    const std::size_t fan = memory_.holding_count(buffer.original) + (memory_.find(buffer.original) ? 1 : 0);
    if (fan > 1) copied_fans_[buffer.name] = static_cast<float>(fan);
}

std::optional<ChunkView> DeclarativeModule::find(Symbol name) const {
    if (const auto id = memory_.find(name)) return memory_.chunk(*id);
    return {};
}

void DeclarativeModule::replace(Symbol alias, Symbol name) {
    // Only chunks stored while the alias was in its buffer can hold it, so few are added again.
    ChunkId first = memory_.size();
    memory_.for_each_holding(alias, [&](Symbol, std::span<const ChunkId> holders) {
        if (!holders.empty()) first = std::min(first, holders.front());
    });
    if (first < initial_size_) simulation.forget_start();
    std::vector<SavedChunk> recent = chunks_from(memory_, first);
    memory_.truncate(first);
    for (SavedChunk& saved : recent) {
        saved.chunk.transform([&](Value value) { return value == alias ? name : value; });
        memory_.add(saved.name, saved.chunk, saved.ancestor);
    }
}

/// Later, since a buffer is being changed now.
void DeclarativeModule::notify(const Hook& hook, Value chunk) {
    if (hook) simulation.defer([this, hook, chunk] { simulation.call_hook(hook, {chunk}); });
}

// Retrieving

bool DeclarativeModule::request(const Request& request) {
    for (const SlotTest& parameter : request.parameters) {
        // Most requests that have a parameter have this one, and it needs no words to check.
        if (parameter.slot == recently_retrieved_ && (!parameter.value || parameter.value == symbols::t))
            continue;
        if (const auto fault = retrieval_parameter_fault(parameter, simulation.names()))
            throw InputError(*fault);
    }
    if (state_.busy) {
        simulation.warn("a retrieval was cancelled by a new request");
        for (const Step step : {Step::start, Step::retrieved, Step::failed}) cancel(step);
    }
    state_ = {.busy = true};
    request_ = request;
    schedule(Step::start, 0, priority::retrieval_start);
    return true;
}

bool DeclarativeModule::query(BufferId /*buffer*/, Symbol /*name*/, Value value) const {
    const Symbol original = simulation.buffer(buffer_).copied_from();
    return original != symbols::nil && finsts_.marks(original, simulation.now()) == static_cast<bool>(value);
}

void DeclarativeModule::handle(const Event& event) {
    switch (event.as<Step>()) {
    case Step::start: return start_retrieval();
    case Step::retrieved:
    case Step::failed: return finish_retrieval(event.argument);
    case Step::check_stuffing: return check_stuffing();
    case Step::stuff: return stuff(event.argument);
    }
}

Probe DeclarativeModule::read_probe(Request& request) {
    for (SlotTest& test : request.tests) test.value = simulation.true_name(test.value);
    Probe probe = default_probe_;
    probe.tests = request.tests;
    for (const auto& [name, relation, value] : request.parameters) {
        if (name == recently_retrieved_ && value == reset_)
            finsts_.clear();
        else if (name == recently_retrieved_)
            probe.recently_retrieved = static_cast<bool>(value);
        else if (name == penalty_parameter_)
            probe.penalty =
                value.is_number() && subsymbolic_ ? std::optional<float>(value.number()) : std::nullopt;
        else if (name == threshold_parameter_ && value.is_number())
            probe.threshold = static_cast<float>(value.number());
    }
    return probe;
}

Time DeclarativeModule::latency(float activation) const {
    if (latency_factor_ms_ == 0) return 0;
    constexpr auto longest = static_cast<float>(limits::seconds * 1000);
    return std::llrint(std::min(latency_factor_ms_ * single::exp(-latency_exponent_ * activation), longest));
}

void DeclarativeModule::start_retrieval() {
    if (simulation.tracing()) trace("start-retrieval");
    if (std::exchange(stuffing_, false))
        for (const Step step : {Step::check_stuffing, Step::stuff}) cancel(step);
    search_begun();
    // Held aside, since a hook may make another request, which then takes over.
    Request request = std::move(request_);
    request_.buffer = no_request;
    const Probe probe = read_probe(request);
    if (request_hook_) simulation.call_hook(request_hook_, {}, request);

    const bool recording = retrieval_started.has_listeners();
    scored_.clear();
    const auto best = competition_.run(probe, recording || set_hook_ ? &scored_ : nullptr,
                                       set_hook_ || wanting_all_candidates > 0);
    Symbol winner = best ? memory_.name(best->chunk) : symbols::nil;
    Time delay = subsymbolic_ ? latency(best ? best->total() : probe.threshold) : 0;
    mismatch_ = best ? best->mismatch : 0;
    if (set_hook_) consult_set_hook(winner, delay);
    if (recording)
        retrieval_started({&request, delay, probe.threshold, scored_, !competition_.skipped_some(), winner});
    if (request_.buffer != no_request) return;
    request_ = std::move(request);
    schedule(winner != symbols::nil ? Step::retrieved : Step::failed, delay, priority::normal, winner);
}

/// The hook gets the candidates, the best first. It may return a chunk and a time, or a time at which to
/// fail.
void DeclarativeModule::consult_set_hook(Symbol& winner, Time& delay) {
    Names& names = simulation.names();
    std::vector candidates =
        collect(scored_, [&](const Activation& each) { return Value(memory_.name(each.chunk)); });
    const auto best = winner != symbols::nil
                          ? std::ranges::find(candidates, Value(winner))
                          : candidates.begin() +
                                (std::ranges::max_element(scored_, {}, &Activation::total) - scored_.begin());
    if (best != candidates.end()) std::rotate(candidates.begin(), best, best + 1);
    for (const Value callee : set_hook_.callees()) {
        const Value listed = names.list(candidates), choice = simulation.call(callee, {&listed, 1});
        if (!choice) continue;
        const std::vector<Value> pair =
            choice.is_number() ? std::vector<Value>{{}, choice} : names.items(choice);
        const auto chosen =
            pair.size() == 2 ? memory_.find(simulation.true_name(names.decode(pair[0]))) : std::nullopt;
        if (!choice.is_number() && (!chosen || !pair[1].is_number()))
            throw InputError(fmt::format(":retrieval-set-hook returned {}, which is not (chunk seconds) for "
                                         "a chunk in memory, a time or nil",
                                         names.print(choice)));
        winner = chosen ? memory_.name(*chosen) : symbols::nil;
        delay = duration_ms(static_cast<float>(pair[1].number()));
        const auto scored = std::ranges::find(scored_, chosen, &Activation::chunk);
        mismatch_ = scored != scored_.end() ? scored->mismatch : 0;
    }
}

void DeclarativeModule::finish_retrieval(Value name) {
    const auto id = memory_.find(name);
    state_ = {.error = !id};
    if (!id) {
        trace("retrieval-failure", {}, traced::Failure());
        simulation.call_hook(retrieved_hook_, {Value()});
        return simulation.fail_buffer(buffer_);
    }
    ++retrievals_;
    simulation.count_events(1);
    if (simulation.tracing())
        trace("retrieved-chunk", simulation.names().text(name.symbol()), traced::Result());
    if (retrieved_hook_) simulation.call_hook(retrieved_hook_, {name});
    finsts_.mark(name.symbol(), simulation.now());
    simulation.set_buffer(buffer_, memory_.chunk(*id), {.original = name.symbol()});
}

// Stuffing

/// The most active chunk of all comes to mind unasked, whatever the buffer holds.
void DeclarativeModule::check_stuffing() {
    stuffing_ = stuffing_period_.has_value();
    if (!stuffing_period_) return;
    simulation.set_cause({});
    trace("check-declarative-stuffing");
    const Probe probe{.threshold = default_probe_.threshold};
    scored_.clear();
    const bool recording = retrieval_started.has_listeners();
    const auto best = competition_.run(probe, recording ? &scored_ : nullptr, wanting_all_candidates > 0);
    const Symbol winner = best ? memory_.name(best->chunk) : symbols::nil;
    const Time delay = best && subsymbolic_ ? latency(best->total()) : 0;
    if (recording)
        retrieval_started({nullptr, delay, probe.threshold, scored_, !competition_.skipped_some(), winner});
    if (best) return schedule(Step::stuff, delay, priority::normal, winner);
    schedule_maintenance(Step::check_stuffing, stuffing_period_.value_or(0));
}

void DeclarativeModule::stuff(Value name) {
    const auto id = memory_.find(name);
    if (!id) return;
    if (simulation.tracing())
        trace("stuffing-chunk", simulation.names().text(name.symbol()), traced::Result());
    schedule_maintenance(Step::check_stuffing, stuffing_period_.value_or(0));
    simulation.set_buffer(buffer_, memory_.chunk(*id), {.requested = false, .original = name.symbol()});
}

} // namespace cogspan
