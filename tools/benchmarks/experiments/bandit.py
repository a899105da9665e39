"""A bandit with three buttons, played with the mouse for 100 s. The screen changes during the one run."""

from pathlib import Path

import actr

actr.load_act_r_model(str(Path(__file__).with_name("bandit-model.lisp")))


class Game:
    window: object
    score: object
    points: int


game = Game()


def show_points() -> None:
    game.score = actr.add_text_to_exp_window(game.window, str(game.points), x=140, y=40)


def button_clicked(percent: int) -> None:
    won = 10 if actr.random(100) < percent else 0
    game.points += won
    actr.trigger_reward(won)
    actr.remove_items_from_exp_window(game.window, game.score)
    show_points()


actr.add_command("bandit-click", button_clicked)


def person() -> int:
    """The points won."""
    actr.reset()
    game.window = actr.open_exp_window("Bandit", visible=False)
    game.points = 0
    for color, percent in (("red", 20), ("green", 50), ("blue", 80)):
        action = ["bandit-click", percent]
        actr.add_button_to_exp_window(
            game.window, x=3 * percent, y=150, width=50, height=50, color=color, action=action
        )
    show_points()
    actr.install_device(game.window)
    actr.start_hand_at_mouse()
    actr.run(100)
    return game.points
