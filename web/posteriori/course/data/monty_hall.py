"""The Monty Hall game: played one press at a time, or simulated."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from pycore.charts.chart import Chart
from pycore.charts.marks import Axis, Line, Mark, Panel, Points, Polygon, Rects, Text
from pycore.language import format_percent

DOORS = (1, 2, 3)


def deal(pick: int, random: Random, host_knows: bool = True) -> tuple[int, int]:
    """The door that hides the car, and the door that the host opens."""
    car = random.choice(DOORS)
    allowed = [door for door in DOORS if door != pick and not (host_knows and door == car)]
    return car, random.choice(allowed)


@dataclass
class Round:
    pick: int
    car: int
    opened: int
    final: int | None = None


def play(presses: Sequence[int], seed: int) -> list[Round]:
    """One press picks a door, and the next stays or switches. A press on the open door does nothing."""
    random = Random(seed)
    rounds: list[Round] = []
    for door in presses:
        if not rounds or rounds[-1].final:
            rounds.append(Round(door, *deal(door, random)))
        elif door != rounds[-1].opened:
            rounds[-1].final = door
    return rounds


def _new_seed() -> int:
    return Random().getrandbits(32)


@dataclass(kw_only=True)
class Game:
    """The game's words, and its picture. `offer` takes pick, opened and other; a score takes wins and games."""

    start: str
    offer: str
    won: str
    lost: str
    yours: str
    empty: str
    stay_score: str
    switch_score: str
    seed: int = field(default_factory=_new_seed)

    def draw(self, presses: Sequence[int]) -> Chart:
        if not presses:  # Starting again must not replay cars that the player has already seen.
            self.seed = _new_seed()
        rounds = play(presses, self.seed)
        now = rounds[-1] if rounds else None
        games = Counter(each.final == each.pick for each in rounds if each.final)
        wins = Counter(each.final == each.pick for each in rounds if each.final == each.car)
        scores = [
            words.format(wins=wins[stayed], games=games[stayed])
            for stayed, words in ((True, self.stay_score), (False, self.switch_score))
        ]
        marks = [mark for door in DOORS for mark in self._door(door, now)]
        marks.append(Text([2], [-0.48], ["\n".join(scores)]))
        x, y = Axis(limits=(0.4, 3.6), hidden=True), Axis(limits=(-0.7, 1.4), hidden=True)
        message = self._message(now)
        return Chart(Panel(tuple(marks), x, y, message, " ".join([message, *scores]), aspect=2.1 / 3.2))

    def _message(self, now: Round | None) -> str:
        if now is None:
            return self.start
        if now.final is None:
            (other,) = set(DOORS) - {now.pick, now.opened}
            return self.offer.format(pick=now.pick, opened=now.opened, other=other)
        return (self.won if now.final == now.car else self.lost).format(car=now.car)

    def _door(self, door: int, now: Round | None) -> list[Mark]:
        is_open = now is not None and (now.final is not None or door == now.opened)
        color, opacity = ("muted", 0.15) if is_open else ("blue", 0.4)
        marks: list[Mark] = [
            Rects(door - 0.42, door + 0.42, 0, 1.3, color=color, opacity=opacity),
            Text([door], [1.1], [str(door)]),
        ]
        if now is None or not is_open:
            marks.append(Points([door + 0.3], [0.6], color="ink"))
        else:
            marks += _car(door) if door == now.car else [Text([door], [0.55], [self.empty], color="muted")]
        if now and door == (now.final or now.pick):
            marks.append(Text([door], [-0.12], [f"▲ {self.yours}"]))
        return marks


def _car(door: int) -> list[Mark]:
    outline = np.array([-0.35, -0.35, -0.24, -0.15, 0.1, 0.2, 0.35, 0.35])
    heights = [0.42, 0.56, 0.58, 0.72, 0.72, 0.58, 0.54, 0.42]
    turn = np.linspace(0, 2 * np.pi, 20)
    wheels = [Polygon(door + at + 0.07 * np.cos(turn), 0.41 + 0.07 * np.sin(turn), color="ink") for at in (-0.2, 0.2)]
    return [Polygon(door + outline, heights, color="red", opacity=1), *wheels]


def staying_wins(games: int, host_knows: bool, seed: int = 1) -> list[bool]:
    """Whether door 1 hid the car, in each of `games` games in which the host opened an empty door."""
    random = Random(seed)
    wins: list[bool] = []
    while len(wins) < games:
        car, opened = deal(1, random, host_knows)
        if opened != car:
            wins.append(car == 1)
    return wins


def simulation(games: int, host_knows: bool, *, stay: str, switch: str, xlabel: str, ylabel: str) -> Chart:
    """Each strategy's share of wins so far, game after game."""
    played = np.arange(1, games + 1)
    staying = np.cumsum(staying_wins(games, host_knows)) / played
    labels = [f"{switch}: {format_percent(1 - staying[-1])}", f"{stay}: {format_percent(staying[-1])}"]
    marks = (
        *(Line([0, games], [share, share], "dotted", color="muted", opacity=0.4) for share in (1 / 3, 2 / 3)),
        Line(played, 1 - staying, color="blue", label=labels[0]),
        Line(played, staying, "dashed", color="orange", label=labels[1]),
    )
    y = Axis(ylabel, (0, 1), {0: "0", 1 / 3: "1/3", 1 / 2: "1/2", 2 / 3: "2/3", 1: "1"})
    return Chart(Panel(marks, Axis(xlabel, (0, games)), y, summary=f"{ylabel}. {labels[0]}. {labels[1]}.", aspect=0.55))
