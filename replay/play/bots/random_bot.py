"""A bot that makes moves which the sensible one never would."""

from replay.play.decisions import Decision, Option


class RandomBot:
    """Takes any legal option, each as likely as the next."""

    def choose(self, decision: Decision) -> Option:
        return decision.chance.choice(decision.options)
