#!/usr/bin/env python3
"""An epidemic in a town whose people each decide, every day, whether to go out."""

import argparse
import random
from collections import defaultdict
from datetime import timedelta

import tenet

PERSON = """
    // The cautious stay at home while many are ill, for as long as their savings last.
    afraid :- worries_above(Limit) & ill_share(Share) & Share > Limit.

    +day(_) : ill <- stay_home.
    +day(_) : afraid & savings(Days) & Days >= 1 <- -+savings(Days - 1); stay_home.
    +day(_) : savings(Days) <- -+savings(Days + 0.2); go_out.
"""

CONTAGION = 0.028  # The chance of catching it from one carrier in the same place.
HIDDEN_DAYS = 6  # For so long a carrier feels well, and goes out.
ILL_DAYS = 12
PEOPLE_PER_PLACE = 12


class Town(tenet.SteppedEnvironment):
    """One step is a day."""

    def __init__(self, days: int, dice: random.Random) -> None:
        super().__init__(interval=timedelta(days=1))
        self.days = days
        self.dice = dice
        self.caught_on: dict[str, int] = {}
        self.present: dict[int, list[str]] = defaultdict(list)
        self.infected_by_day: list[int] = []
        self.out_by_day: list[int] = []

    def start(self) -> None:
        self.people = self.agents()
        self.caught_on = dict.fromkeys(self.dice.sample(self.people, 5), 0)
        self.add_percept("day", 1)

    @tenet.action
    def go_out(self, *, agent: str) -> None:
        place = self.dice.randrange(len(self.people) // PEOPLE_PER_PLACE)
        self.present[place].append(agent)

    @tenet.action
    def stay_home(self) -> None:
        pass

    def end_step(self, step: int) -> None:
        infected = {who for who, day in self.caught_on.items() if step - day < ILL_DAYS}
        self.spread(infected, step)
        self.infected_by_day.append(len(infected))
        self.out_by_day.append(sum(map(len, self.present.values())))
        self.present.clear()

        for who, day in self.caught_on.items():
            if step - day == HIDDEN_DAYS:
                self.add_percept("ill", agent=who)
            elif step - day == ILL_DAYS:
                self.remove_percepts("ill", agent=who)
        visibly_ill = sum(step - self.caught_on[who] >= HIDDEN_DAYS for who in infected)
        if step < self.days:
            self.set_percepts([tenet.Literal("ill_share", visibly_ill / len(self.people)),
                               tenet.Literal("day", step + 1)])

    def spread(self, infected: set[str], day: int) -> None:
        for crowd in self.present.values():
            risk = 1 - (1 - CONTAGION) ** len(infected.intersection(crowd))
            for who in crowd:
                if who not in self.caught_on and self.dice.random() < risk:
                    self.caught_on[who] = day


def simulate(people: int, days: int, cautious_share: float, seed: int) -> Town:
    dice = random.Random(seed)
    town = Town(days, dice)
    with tenet.World(virtual_clock=True, seed=seed) as world:
        world.set_environment(town)
        world.add_agents("person", PERSON, people)
        for name in world.agents():
            world.add_belief(name, f"savings({dice.randint(5, 40)})[source(self)]")
            if dice.random() < cautious_share:
                town.add_percept("worries_above", dice.uniform(0.005, 0.04), agent=name)
        world.run()
    return town


def plot(towns: dict[float, Town], file: str) -> None:
    from matplotlib.figure import Figure  # type: ignore[import]

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    infected, out = figure.subplots(2, sharex=True)
    for share, town in towns.items():
        days = range(1, town.days + 1)
        infected.plot(days, town.infected_by_day, label=f"{share:.0%} are cautious")
        out.plot(days, town.out_by_day)
    infected.set(title=f"An epidemic among {len(town.people):,} agents", ylabel="Infected")
    infected.legend(frameon=False)
    out.set(xlabel="Day", ylabel="Out of the house", xlim=(0, town.days))
    for axes in (infected, out):
        axes.set_ylim(bottom=0)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--days", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", metavar="FILE", help="draw the curves; needs Matplotlib")
    options = parser.parse_args()
    if options.people < PEOPLE_PER_PLACE or options.days < 1:
        parser.error(f"it takes at least {PEOPLE_PER_PLACE} people and one day")

    towns = {}
    for share in (0, 0.5, 0.9):
        town = towns[share] = simulate(options.people, options.days, share, options.seed)
        peak = max(town.infected_by_day)
        print(f"{share:4.0%} cautious: a peak of {peak:4} on day "
              f"{town.infected_by_day.index(peak) + 1:3}, and {len(town.caught_on):4} in all")
    if options.plot:
        plot(towns, options.plot)


if __name__ == "__main__":
    main()
