"""Recognition memory: 40 words to study, and 80 to judge. The screen changes between runs."""

from pathlib import Path

import actr

actr.load_act_r_model(str(Path(__file__).with_name("recognition-model.lisp")))

WORDS = [f"word{number}" for number in range(80)]
keys: list[str] = []

actr.add_command("recognition-key", lambda _, key: keys.append(key))
actr.monitor_command("output-key", "recognition-key")


def present(window: object, word: str, color: str) -> list[str]:
    keys.clear()
    actr.clear_exp_window(window)
    actr.add_text_to_exp_window(window, word, x=125, y=150, color=color)
    actr.run_full_time(4)
    return keys


def person() -> int:
    """The number of right answers."""
    actr.reset()
    window = actr.open_exp_window("Recognition", visible=False)
    studied = actr.permute_list(WORDS)[:40]
    actr.install_device(window)
    for word in studied:
        present(window, word, "black")
    return sum(
        present(window, word, "red")[-1:] == ["j" if word in studied else "f"]
        for word in actr.permute_list(WORDS)
    )
