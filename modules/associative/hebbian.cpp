#include "associative/hebbian.hpp"

#include "associative/saving.hpp"
#include "kernel/archive.hpp"
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

/// A fading source is forgotten below this share.
constexpr double faintest_share = 0.01;

LinkKey key_of(const Spreading::Link& link) { return {link.buffer, link.source, link.target}; }

Lesson::Change& note_link(Lesson& lesson, LinkKey key, double before) {
    const auto known = std::ranges::find(lesson.changes, key,
                                         [](const Lesson::Change& change) { return key_of(change.link); });
    if (known != lesson.changes.end()) return *known;
    return lesson.changes.emplace_back(Lesson::Change{{key.buffer, key.source, key.target}, before});
}

ParameterDeclaration step_parameter() {
    return LearningFormula::of_link(
        number_parameter(":al-step", "1", {0, 1e6}, "What each step of learning is multiplied by"));
}

ParameterDeclaration load_parameter() {
    return LearningFormula::of_link(number_parameter(
        ":al-load", "0", {0, 1e6},
        "The k with which a positive step is divided by 1 + k n, where n counts its source's recent steps"));
}

ParameterDeclaration lasting_parameter() {
    return LearningFormula::of_link(number_parameter(
        ":al-lasting", "0", {0, 1e6},
        "The share of each step that also goes to a link's lasting part, which never fades"));
}

ParameterDeclaration fading_parameter() {
    return LearningFormula::of_request(number_parameter(
        ":al-fading", "0", {0, 0.99}, "The share that every link loses when a request completes"));
}

} // namespace

std::vector<ParameterDeclaration> HebbianRule::parameters() {
    return {
        number_parameter(
            ":al-rate", "0.85", {0, 1},
            "What a link is multiplied by before each step, so that steps of 1 approach 1/(1 - rate)"),
        step_parameter(),
        {.name = ":al-variants",
         .accepts = accepts::words,
         .initial = "(c-c c-s s-c s-s)",
         .choices = {"c-c", "c-s", "s-c", "s-s"},
         .help = "Which links are learned: from a buffer's chunk (c) or slot values (s), to the result (c) "
                 "or its slot values (s)"},
        flag_parameter(":al-buffer-specific", "t",
                       "A link belongs to the buffer that held its source, and spreads only from there"),
        flag_parameter(
            ":al-spread-chunks", "nil",
            "A buffer's chunk spreads activation with the buffer's whole weight, besides its slot values"),
        number_parameter(":al-buffer-decay", "nil", {0, 0.99},
                         "A chunk that has left a spreading buffer remains a source, its weight multiplied "
                         "by this at each departure"),
        number_parameter(
            ":al-link-decay", "nil", {0, 100},
            "The d with which learning fades, as (1 + t)^-d, t seconds after a link was last updated"),
        fading_parameter(),
        load_parameter(),
        lasting_parameter(),
        number_parameter(":al-competition", "0", {0, 0.99},
                         "The share that all a source's lasting links lose for a lasting step of 1 or more"),
    };
}

HebbianRule::HebbianRule(Simulation& simulation)
    : LearningRule(simulation), memory_(declarative_.memory()), reader_(simulation),
      step_(simulation, step_parameter()), load_(simulation, load_parameter()),
      lasting_(simulation, lasting_parameter()), fading_(simulation, fading_parameter()), links_(simulation),
      records_(simulation.buffers().size()) {
    Signals& signals = simulation.signals();
    listen(signals.request_started, [this](const Request& request) { start_request(request.buffer); });
    listen(signals.request_completed, [this](BufferId buffer) { complete_request(buffer); });
    listen(signals.request_failed, [this](BufferId buffer) { records_[buffer].requested = false; });
    listen(signals.chunk_stored, [this](BufferId buffer, Symbol name, bool) { chunk_left(buffer, name); });
    listen(signals.chunk_discarded, [this](BufferId buffer) { chunk_left(buffer, symbols::nil); });
}

void HebbianRule::configure() {
    const Parameters& parameters = simulation.parameters();
    const bool specific = parameters.on(":al-buffer-specific");
    if (specific != buffer_specific_ && links_.has_learned() && simulation.events_run() != 0)
        throw InputError(":al-buffer-specific cannot change once links have been learned");
    buffer_specific_ = specific;
    spread_chunks_ = parameters.on(":al-spread-chunks");
    buffer_decay_ = parameters.optional_number(":al-buffer-decay");
    variants_ = {};
    for (const std::string& variant : parameters.words(":al-variants"))
        variants_[variant.front() == 'c'][variant.back() == 'c'] = true;
    for (LearningFormula* formula : {&step_, &load_, &lasting_, &fading_}) formula->configure();
    reader_.configure();
    links_.configure();
}

void HebbianRule::reset() {
    links_.reset();
    cues_.clear();
    for (BufferRecord& record : records_) {
        record.requested = record.waiting = false;
        record.requested_at = 0;
        record.unstored.request = {};
        for (Sources* sources :
             {&record.before, &record.unstored.before, &record.unstored.after, &record.trace})
            sources->clear();
    }
}

void HebbianRule::serialize(Archive& archive) {
    serialize_rule(archive, simulation);
    bool specific = buffer_specific_;
    archive("buffer-specific", specific);
    archive.require(specific == buffer_specific_,
                    "it was saved with another :al-buffer-specific; use the same");
    links_.serialize(archive);
    for (std::size_t id = 0; id < records_.size(); ++id) {
        if (!archive.has_buffer(id)) continue;
        archive.section(simulation.buffer_info(id).name() + "-buffer", [&, &record = records_[id]] {
            archive("requested", record.requested);
            archive("requested-at", record.requested_at);
            archive("before", record.before);
            archive("waiting", record.waiting);
            archive("waiting-before", record.unstored.before);
            archive("waiting-after", record.unstored.after);
            archive("waiting-duration", record.unstored.request.duration);
            archive("waiting-mismatch", record.unstored.request.mismatch);
            record.unstored.request.buffer = id;
            archive("trace", record.trace);
        });
    }
}

// Sources and targets

bool HebbianRule::is_source(const Holding& slot) const {
    return slot.obstacle == Obstacle::none && (slot.is_word || memory_.find(slot.source));
}

void HebbianRule::add_sources(BufferId id, Symbol whole, Sources& sources) const {
    if (whole != symbols::nil) sources.push_back({.buffer = id, .chunk = whole, .whole = true});
    const std::size_t first = sources.size();
    reader_.for_each_slot(id, simulation.buffer(id), [&](const Holding& slot) {
        if (is_source(slot)) sources.emplace_back() = {.buffer = id, .chunk = slot.source, .slot = slot.slot};
    });
    share_equally(sources, first);
}

void HebbianRule::collect_sources(Sources& sources) const {
    sources.clear();
    const std::span<const Buffer> buffers = simulation.buffers();
    for (std::size_t id = 0; id < buffers.size(); ++id)
        if (buffers[id].full()) add_sources(id, stands_for(buffers[id], memory_), sources);
}

/// The result and its slot values, as far as they are in memory: nothing else can be retrieved.
void HebbianRule::collect_targets(BufferId id) {
    targets_.clear();
    for (const Source& source : after_)
        if (source.buffer == id && source.whole) targets_.push_back(source);
    const std::size_t first = targets_.size();
    for (const Slot& slot : simulation.buffer(id).chunk.slots())
        if (memory_.find(slot.value)) targets_.push_back({.buffer = id, .chunk = slot.value.symbol()});
    share_equally(targets_, first);
}

std::vector<Holding> HebbianRule::holdings(BufferId id) const {
    const auto hindrance = [&](bool whole) {
        if (!variants_[whole][0] && !variants_[whole][1]) return Obstacle::unlearned_variant;
        return whole && !spread_chunks_ ? Obstacle::unspread_chunk : Obstacle::none;
    };
    std::vector<Holding> holdings;
    if (const Buffer& buffer = simulation.buffer(id); buffer.full()) {
        const Symbol whole = stands_for(buffer, memory_);
        holdings.push_back(whole != symbols::nil
                               ? Holding{id, symbols::nil, whole, whole, hindrance(true)}
                               : Holding{id, symbols::nil, buffer.name, whole, Obstacle::unstored_chunk});
        reader_.for_each_slot(id, buffer, [&](Holding slot) {
            if (is_source(slot))
                slot.obstacle = hindrance(false);
            else if (slot.obstacle == Obstacle::none)
                slot.obstacle = simulation.model().is_built_in(slot.source) ? Obstacle::built_in
                                                                            : Obstacle::not_in_memory;
            holdings.push_back(slot);
        });
    }
    for (const Source& source : records_[id].trace)
        holdings.push_back({.buffer = id,
                            .slot = source.slot,
                            .value = source.chunk,
                            .source = source.chunk,
                            .obstacle = hindrance(source.whole),
                            .lingers = true});
    return holdings;
}

std::string HebbianRule::how_links_form() const {
    if (!variants_[0][1] && !variants_[1][1])
        return ":al-variants learns links only to a result's slot values; add c-c or s-c.";
    std::string text = "A link is learned when a request completes, and is used when the same source is "
                       "there for the same chunk again, with no reset in between.";
    if (!step_.is(1)) text += " It stays at 0 where :al-step is 0 or nil.";
    if (simulation.parameters().number(":al-rate") == 1)
        text += " At :al-rate 1, it stays at 0 if the source is still there when the result comes.";
    return text;
}

// Learning

void HebbianRule::require_idle() const {
    for (const LearningFormula* formula : {&step_, &load_, &lasting_, &fading_}) formula->require_idle();
}

void HebbianRule::start_request(BufferId buffer) {
    require_idle();
    BufferRecord& record = records_[buffer];
    record.requested = true;
    record.requested_at = simulation.now();
    collect_sources(record.before);
    // What has left a buffer came before the result, so it is never an `after` source.
    if (buffer_decay_)
        for (const BufferRecord& other : records_) append(record.before, other.trace);
}

void HebbianRule::complete_request(BufferId buffer) {
    require_idle();
    BufferRecord& record = records_[buffer];
    if (!std::exchange(record.requested, false)) return;
    collect_sources(after_);
    collect_targets(buffer);
    record.waiting = targets_.empty() || !targets_.front().whole;
    if (Lesson* lesson = kept_lesson(buffer)) *lesson = {.waits = record.waiting};
    const RequestCourse request{buffer, simulation.now() - record.requested_at,
                                buffer == retrieval_ ? declarative_.mismatch() : 0};
    if (const double share = fading_(request).value_or(0); share != 0) links_.fade(share);
    learn(record.before, after_, request);
    if (!record.waiting) return;
    record.unstored.before = record.before;
    record.unstored.after = after_;
    record.unstored.request = request;
}

void HebbianRule::chunk_left(BufferId buffer, Symbol name) {
    require_idle();
    BufferRecord& record = records_[buffer];
    if (Lesson* lesson = kept_lesson(buffer)) lesson->waits = false;
    if (std::exchange(record.waiting, false) && name != symbols::nil) {
        targets_.assign(1, {.buffer = buffer, .chunk = name, .whole = true});
        learn(record.unstored.before, record.unstored.after, record.unstored.request);
    }
    if (!buffer_decay_ || simulation.buffer_info(buffer).activation == 0) return;
    add_sources(buffer, name != symbols::nil ? name : stands_for(simulation.buffer(buffer), memory_),
                record.trace);
    for (Source& source : record.trace) source.share *= *buffer_decay_;
    std::erase_if(record.trace, [](const Source& source) { return source.share < faintest_share; });
}

void HebbianRule::learn(const Sources& before, const Sources& after, const RequestCourse& request) {
    learn_phase(after, request, -1);
    learn_phase(before, request, 1);
}

void HebbianRule::learn_phase(const Sources& sources, const RequestCourse& request, double sign) {
    steps_.clear();
    for (const Source& target : targets_)
        for (const Source& source : sources) {
            if (!variants_[source.whole][target.whole]) continue;
            const LinkCourse course{request, source, target, sign};
            if (const std::optional<double> scale = step_(course))
                steps_.push_back({.key = key(source.buffer, source.chunk, target.chunk),
                                  .size = sign * source.share * target.share * *scale,
                                  .load = load_(course).value_or(0),
                                  .lasting = lasting_(course).value_or(0)});
        }
    Lesson* const lesson = kept_lesson(request.buffer);
    if (lesson != nullptr)
        for (const HebbianLinks::Step& step : steps_) note_link(*lesson, step.key, links_.strength(step.key));
    links_.take(steps_);
    if (lesson == nullptr) return;
    for (const HebbianLinks::Step& step : steps_) {
        Lesson::Change& change = note_link(*lesson, step.key, 0);
        (sign < 0 ? change.anti_hebbian : change.hebbian) += step.size;
    }
    for (Lesson::Change& change : lesson->changes)
        change.link.strength = links_.strength(key_of(change.link));
}

// Spreading

/// The sources are those of the request, so that the chunk which it cleared from the buffer cues the next.
void HebbianRule::gather_sources() {
    cues_.clear();
    for (const Source& source : records_[retrieval_].before) {
        const double weight = simulation.buffer_info(source.buffer).activation * source.share;
        if (weight != 0 && (spread_chunks_ || !source.whole))
            cues_.push_back({source.buffer, source.chunk, weight});
    }
}

float HebbianRule::spread_to(ChunkId chunk) const {
    double sum = 0;
    for (const Cue& cue : cues_) sum += cue.weight * strength(cue, memory_.name(chunk));
    return spread(sum);
}

void HebbianRule::spread_to_all(std::span<float> activations) const {
    const auto candidate = [&](Symbol target) {
        const auto chunk = memory_.find(target);
        return chunk && std::isfinite(activations[*chunk]) ? &activations[*chunk] : nullptr;
    };
    for (const Cue& cue : cues_)
        links_.for_each_from(
            key(cue.buffer, cue.source, symbols::nil), candidate,
            [&](float* activation, double strength) { *activation += spread(cue.weight * strength); });
}

std::optional<float> HebbianRule::greatest_spread() const {
    double weights = 0;
    for (const Cue& cue : cues_) weights += std::abs(cue.weight);
    return static_cast<float>(weights * links_.largest());
}

std::vector<SpreadShare> HebbianRule::shares(ChunkId chunk) const {
    std::vector<SpreadShare> shares;
    for (const Cue& cue : cues_)
        shares.push_back({cue.buffer, cue.source, static_cast<float>(cue.weight),
                          static_cast<float>(strength(cue, memory_.name(chunk)))});
    return shares;
}

} // namespace cogspan
