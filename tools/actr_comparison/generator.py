"""Random models, each a function of a seed and its number."""

from .productions import Production
from .vocabulary import ATOMS, COLORS, FACTS, SLOTS, TYPES, VALUES, Dice

# How likely a model is to use each, given what it NEEDS.
FEATURES = {
    "subsymbolic": 0.8,
    "learning": 0.5,
    "spreading": 0.5,
    "partial": 0.4,
    "utility-learning": 0.25,
    "finsts": 0.4,
    "dynamic": 0.3,
    "buffer-values": 0.3,
    "indirect": 0.3,
    "expressions": 0.3,
    "imaginal": 0.6,
    "vision": 0.4,
    "mouse": 0.5,
    "motor": 0.3,
    "speech": 0.2,
    "hearing": 0.2,
    "temporal": 0.15,
    "noise": 0.4,
    "compilation": 0.25,
    "blending": 0.15,
    "spacing": 0.1,
    "inhibition": 0.1,
    "need-odds": 0.1,
    "near-matches": 0.15,
    "stuffing": 0.1,
    "tracking": 0.4,
    "corners": 0.4,
    "bold": 0.1,
}
EXTRAS = {
    "blending": "blending",
    "spacing": "spacing-effect",
    "inhibition": "base-level-inhibition",
    "need-odds": "associative-learning",
}
NEEDS = {
    "learning": "subsymbolic",
    "spreading": "subsymbolic",
    "partial": "subsymbolic",
    "utility-learning": "subsymbolic",
    "mouse": "vision",
    "tracking": "vision",
    "spacing": "subsymbolic",
    "inhibition": "subsymbolic",
    "need-odds": "subsymbolic",
}
BUFFERS = {
    "imaginal": ["imaginal"],
    "vision": ["visual-location", "visual"],
    "mouse": ["manual"],
    "motor": ["manual"],
    "speech": ["vocal"],
    "hearing": ["aural-location", "aural"],
    "temporal": ["temporal"],
    "blending": ["blending"],
}


def model_features(seed: int, number: int) -> set[str]:
    dice = Dice(f"features/{seed}/{number}")
    features: set[str] = set()
    for feature, probability in FEATURES.items():
        if dice.chance(probability) and (feature not in NEEDS or NEEDS[feature] in features):
            features.add(feature)
    return features


def parameters(dice: Dice, features: set[str]) -> str:
    between, choice = dice.between, dice.choice
    # ACT-R's associative learning fails if more than one time is to be kept, but not all.
    timed = ["t", "nil", "1"] + ([] if "need-odds" in features else ["3"])
    always = {
        "noise": f":seed ({choice([dice.randint(1, 10**6), dice.randint(1, 10**15)])} {choice([0, 0, 700])})",
        "subsymbolic": f":esc t :lf {between(0.03, 0.3)} :rt {between(-1.5, 0.2)}",
        "learning": f":bll {between(0.3, 0.7)} :ol {choice(timed)}",
        "spreading": f":mas {between(1, 3)} :ga {between(0, 2)}",
        "partial": f":mp {between(0.3, 2)}",
        "utility-learning": f":ul t :alpha {between(0.05, 0.4)}",
        "temporal": f":time-noise {between(0.005, 0.05) if 'noise' in features else '1e-12'}",
        "compilation": f":epl t :nu {choice([0, 1, 3, 5.5, 5.5])}",
        "blending": f":tmp {between(0.2, 2)}",
        "spacing": f":eblse t :se-intercept {between(0.1, 0.5)} :se-scale {between(0, 0.02)}",
        "need-odds": f":eal {between(0.2, 0.8)} :al-show nil :ga {between(0.1, 1)}",
        "near-matches": f":ppm {between(0.5, 5)}",
        "stuffing": f":declarative-stuffing {between(0.05, 1)}",
        "bold": ":bold-inc 0.125",
    }
    sometimes = {
        "subsymbolic": [
            ":ut -3",
            f":le {between(0.5, 1.5)}",
            f":blc {between(0, 1)}",
            f":dat {between(0.03, 0.08)}",
        ],
        "spreading": [
            ":visual-activation 0.6",
            ":aural-location-activation 0.4",
            ":nsji t",
            f":imaginal-activation {between(0, 2)}",
            f":retrieval-activation {between(0, 1)}",
        ],
        "partial": [f":md {between(-2, -0.5)}", f":ms {between(0, 0.3)}"],
        "finsts": [
            f":declarative-num-finsts {choice([1, 2, 6])}",
            f":declarative-finst-span {between(0.2, 2)}",
        ],
        "imaginal": [
            f":imaginal-delay {between(0, 0.3)}",
            ":do-not-harvest imaginal",
            ":do-not-query imaginal",
        ],
        "vision": [
            ":auto-attend t",
            ":overstuff-visual-location t",
            f":unstuff-visual-location {choice(['nil', '0.12'])}",
            f":visual-num-finsts {choice([1, 2, 6])}",
            f":visual-finst-span {between(0.3, 2)}",
            f":visual-onset-span {between(0.1, 1)}",
            f":visual-attention-latency {between(0.02, 0.2)}",
            f":visual-movement-tolerance {choice([0, 2])}",
        ],
        "mouse": [":needs-mouse t", ":needs-mouse t :process-cursor t", ":incremental-mouse-moves t"],
        "motor": [
            f":motor-{name}-time {between(0.01, 0.12)}" for name in ("burst", "initiation", "feature-prep")
        ],
        "hearing": [
            ":overstuff-aural-location t",
            f":unstuff-aural-location {choice(['t', '0.2'])}",
            f":sound-decay-time {between(0.1, 1)}",
        ],
        "temporal": [f":time-mult {between(1.05, 1.5)}"],
        "noise": [":er t", ":er t", f":pas {between(0.05, 0.4)}", ":vpft t", ":vidt t", ":cursor-noise t"]
        + [f":ans {between(0.05, 0.6)}" for _ in range(4)]
        + [f":egs {between(0.1, 2)}" for _ in range(3)]
        + [f":randomize-time {choice(['t', 2, 5])}" for _ in range(2)],
        "compilation": [
            ":cia t",
            ":cia t :rir t",
            f":tt {between(0.05, 0.5)}",
            ":do-not-harvest visual-location",
        ],
        "blending": [":blend-all-slots t", f":min-bl {between(-1, 0.5)}", ":tmp nil"],
        "inhibition": [f":inhibition-scale {between(0.05, 1)}"] * 4
        + [f":inhibition-decay {between(0.5, 2)}"],
        "need-odds": [f":al-prior-p {between(0.01, 0.5)}", f":al-prior-w {between(0.5, 20)}", ":nsji t"],
        "tracking": [":tracking-clear nil"],
        "bold": [
            ":bold-param-mode spm :bold-exp 4 :neg-bold-exp 9",
            ":bold-scale 0.5 :neg-bold-scale 0.25 :bold-settle 4",
            ":point-predict (retrieval production)",
            ":bold-negative 0",
            ":record-ticks nil",
        ],
        "corners": [
            choice([":do-not-harvest nil", ":do-not-harvest (:remove goal)", ":do-not-harvest retrieval"]),
            choice([":do-not-query nil", ":do-not-query (:remove retrieval)", ":do-not-query manual"]),
            ":delete-visicon-chunks nil",
            f":ignore-buffers ({choice(['goal', 'imaginal', 'retrieval', 'visual-location'])})",
        ],
    }
    settings = [text for feature, text in always.items() if feature in features]
    settings += [
        text
        for feature, texts in sometimes.items()
        if feature in features
        for text in texts
        if dice.chance(0.25)
    ]
    return f"(sgp {' '.join(settings)})" if settings else ""


def memory(dice: Dice, features: set[str]) -> list[str]:
    def slots(least: int) -> str:
        return " ".join(
            f"{slot} {dice.choice(VALUES[SLOTS[slot]])}" for slot in dice.some(list(SLOTS), least, 5)
        )

    forms = [TYPES, f"(define-chunks {' '.join(f'({name})' for name in ATOMS + VALUES['field'])})", "(add-dm"]
    forms += [f"  ({name} isa {dice.choice(['fact', 'fact', 'marked'])} {slots(2)})" for name in FACTS]
    forms += [")", f"({dice.choice(['add-dm', 'define-chunks'])} (start isa job step 0 {slots(4)}))"]
    if {"corners", "imaginal"} <= features and dice.chance(0.5):
        forms.append(f"(set-buffer-chunk 'imaginal '{dice.choice(FACTS)})")
    learning = bool(features & {"learning", "spacing"})
    if learning and dice.chance(0.3):
        # ACT-R's spacing effect keeps the decays of a history that another of the same length replaces.
        least = 10 if "spacing" in features else 1
        forms.append(f"(set-all-base-levels {dice.randint(least, 30)} {dice.between(-100, -1)})")
    for name in FACTS if "subsymbolic" in features else []:
        if learning and dice.chance(0.15):
            times = sorted((dice.between(-9, -0.1) for _ in range(dice.randint(1, 4))), reverse=True)
            history = f":reference-count {len(times)} :reference-list ({' '.join(map(str, times))})"
            forms.append(f"(sdp {name} :creation-time -10 {history})")
        elif learning and dice.chance(0.7):
            forms.append(f"(set-base-levels ({name} {dice.randint(1, 9)} {dice.between(-20, -1)}))")
        elif not learning and dice.chance(0.8):
            forms.append(f"(set-base-levels ({name} {dice.between(-0.5, 1.5)}))")
    for _ in range(3):
        first, second = dice.sample(VALUES["name"], 2)
        if features & {"partial", "near-matches", "blending"}:
            forms.append(f"(set-similarities ({first} {second} {dice.between(-1, 0)}))")
            if "corners" in features and second in FACTS:
                forms.append(f"(sdp {second} :similarities (({first} {dice.between(-1, 0)})))")
        if "spreading" in features and dice.chance(0.3):
            forms.append(f"(add-sji ({first} {dice.choice(FACTS)} {dice.between(-1, 2)}))")
    return forms


def screen(dice: Dice, seconds: float, ties: bool) -> list[str]:
    places = [f":x {x} :y {dice.randint(0, 280)}" for x in dice.sample(range(0, 280, 9), 5)]
    attended = dice.choice(["new", "new", "nil"])
    order = "" if ties else " screen-x lowest height lowest screen-y lowest"
    forms = [f"(set-visloc-default :attended {attended}{order})"]
    free = list(places)
    for time in sorted([0, 0, 0] + [dice.between(0, seconds) for _ in range(dice.randint(2, 10))]):
        if not free or (time and dice.chance(0.3)):
            forms.append(f"(schedule-event {time} 'clear-exp-window)")
            free = list(places)
        place, text = free.pop(dice.randrange(len(free))), dice.choice(VALUES["string"])
        if dice.chance(0.08):
            ends = [f"({dice.randint(0, 300)} {dice.randint(0, 300)})" for _ in range(2)]
            call = f"'add-line-to-exp-window :params '(nil {' '.join(ends)} red)"
        elif dice.chance(0.2):
            call = (
                f"'add-button-to-exp-window :params '(nil :text {text} {place} :width {dice.randint(20, 90)})"
            )
        else:
            style = f":color {dice.choice(COLORS)} :font-size {dice.choice([12, 12, 9, 17, 22])}"
            call = f"'add-text-to-exp-window :params '(nil {text} {place} {style})"
        forms.append(f"(schedule-event {time} {call})")
    return forms


def moving_things(dice: Dice, seconds: float) -> list[str]:
    """They come first, so that their ids are known."""
    things = [
        f"'(isa (visual-location text) screen-x {x} screen-y {dice.randint(300, 600)} height 10 width 7 "
        f"color {dice.choice(COLORS)} value (text {dice.choice(VALUES['string'])}))"
        for x in (290, 295)
    ]
    forms = [f"(add-visicon-features {' '.join(things)})"]
    for _ in range(dice.randint(3, 20)):
        thing, time = f"visicon-id{dice.randrange(2)}", dice.between(0, seconds / 2)
        change = dice.choice(
            [f"screen-y {dice.randint(300, 600)}"] * 3
            + [f"color {dice.choice(COLORS)}", f"value (nil {dice.choice(VALUES['string'])})", "width 20"]
        )
        call = f"'modify-visicon-features :params '(({thing} {change}))"
        if dice.chance(0.05):
            call = f"'delete-visicon-features :params '({thing})"
        forms.append(f"(schedule-event {time} {call})")
    return forms


def sounds(dice: Dice, seconds: float) -> list[str]:
    forms = []
    for _ in range(dice.randint(2, 6)):
        tone = f"new-tone-sound {dice.choice([500, 1000, 2000])} {dice.between(0.02, 0.8)}"
        sound = dice.choice(
            [tone, f"new-digit-sound {dice.randint(0, 9)}", f"new-word-sound {dice.choice(VALUES['string'])}"]
        )
        forms.append(f"({sound} {dice.between(0, seconds)})")
    return forms


def world(dice: Dice, features: set[str], seconds: float) -> list[str]:
    forms = moving_things(dice, seconds) if "tracking" in features else []
    forms += [
        '(install-device (open-exp-window "w" :visible nil))',
        "(set-audloc-default :attended nil onset highest)",
    ]
    if "mouse" in features:
        forms.append("(start-hand-at-mouse)")
    if "vision" in features:
        forms += screen(dice, seconds, "noise" in features and dice.chance(0.5))
    if "hearing" in features:
        forms += sounds(dice, seconds)
    return forms


def rules(dice: Dice, features: set[str]) -> list[str]:
    """Each step has some productions with conditions, and a weaker one that needs only the step."""
    buffers = ["retrieval"] + [
        buffer for feature, own in BUFFERS.items() if feature in features for buffer in own
    ]
    buffers = list(dict.fromkeys(buffers))
    steps = dice.randint(2, 5)
    forms = []
    for step in range(steps):
        for index in range(dice.randint(2, 3 + len(buffers))):
            name = f"rule-{step}{chr(ord('a') + index)}"
            production = Production(dice, features, buffers)
            production.add_conditions(step, 0 if index == 0 else dice.randint(1, min(2, len(buffers))))
            if index == 0 and dice.chance(0.7):
                production.conditions.append("?retrieval> state free")
            production.add_actions((step + 1) % steps if index == 0 else dice.randrange(steps))
            forms.append(production.text(name))
            settings = f":u {-2 if index == 0 else dice.choice([1, dice.between(0, 5), dice.between(0, 5)])}"
            if dice.chance(0.15):
                settings += f" :at {dice.between(0.01, 0.2)}"
            if "utility-learning" in features and dice.chance(0.3):
                settings += f" :reward {dice.choice(['t', dice.between(-2, 8), dice.between(0, 8)])}"
            if "utility-learning" in features and dice.chance(0.1):
                settings += " :fixed-utility t"
            forms.append(f"(spp {name} {settings})")
    return forms


def random_model(seed: int, number: int, seconds: float) -> str:
    """The model's world has things happening for `seconds`."""
    dice = Dice(f"{seed}/{number}")
    features = model_features(seed, number)
    forms = [
        f";; Model {number} of seed {seed}: {', '.join(sorted(features))}",
        "(clear-all)",
        *(f'(require-extra "{extra}")' for feature, extra in EXTRAS.items() if feature in features),
        "(define-model random",
    ]
    forms += [parameters(dice, features), *memory(dice, features), *world(dice, features, seconds)]
    return "\n".join([*forms, *rules(dice, features), "(goal-focus start))", ""])
