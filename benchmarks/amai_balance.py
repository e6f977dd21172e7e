"""Each AI system's share of the wins, against its fair share: `python benchmarks/amai_balance.py [MATCHES]`."""

import statistics
import sys
from collections import Counter

from engine.amai.players.selfplay import simulate
from engine.amai.rules.contentfile import shipped


def main(matches=2000):
    won, fair = Counter(), Counter()
    for players in range(2, 6):
        results = list(simulate(shipped(), ["strong"] * players, matches))
        for result in results:
            won[result.systems[result.winner]] += 1
            fair.update(dict.fromkeys(result.systems, 1 / players))
        print(f"{players} players: {statistics.median(result.turns for result in results):.0f} turns in the median")
    for number, system in shipped().systems.items():
        print(f"{won[number] / fair[number]:.2f}  {number:2} {system.title}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
