"""Duels written out again from the rules, in exact fractions. Nothing here imports Tussle."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm
from types import SimpleNamespace

import icepool

FREE, OUT, HELD = (1, 0), (0, 1), (0, 0)  # as (chance of free, chance of out)


def sheet(name, **numbers):
    fields = " ".join(f"{key.replace('_', '-')}={value}" for key, value in numbers.items())
    blanks = dict.fromkeys(
        ["uc", "grappling", "athletics", "dodge", "toughness", "oda", "armor"], 0
    )
    return SimpleNamespace(text=f"{name}: {fields}", **blanks | {"damage_taken": 0} | numbers)


def chances(die):
    return [(value, Fraction(count, die.denominator())) for value, count in die.items()]


def mixed(branches):
    branches = list(branches)
    return tuple(sum(p * value[side] for p, value in branches) for side in (0, 1))


def for_held(values):
    return max(values, key=lambda value: (value[0], -value[1]))


def for_holder(values):
    return min(values, key=lambda value: (value[0], -value[1]))


# Oath


@cache
def pool(dice, pips, difficulty=7):
    def successes(faces):
        count, left = 0, pips
        for face in reversed(faces):
            gap = max(0, difficulty - face)
            if face > 1 and gap <= left:
                count, left = count + 1, left - gap
        return count

    return icepool.d10.pool(dice).expand().map(successes, star=False)


def net(mine, theirs):
    return (mine - theirs).map(lambda gap: max(0, gap))


class OathPair:
    def __init__(self, holder, held, rules=()):
        def roll(dice, skill, difficulty=7):
            if "skills=dice" in rules:
                return pool(dice + skill, 0, difficulty)
            return pool(dice, skill, difficulty)

        def wound(hits, bonus=holder.strbod):
            return hits and max(0, hits + bonus - held.toughness)

        self.effort = roll(held.strbod, held.uc + held.athletics)
        self.resisted = net(self.effort, roll(holder.strbod, holder.uc + holder.athletics))
        self.tighten = roll(holder.prebod, holder.uc + holder.grappling)
        self.grapple = net(self.tighten, roll(held.prebod, held.uc + held.dodge))
        bonus = 0 if "squeeze-bonus=off" in rules else holder.strbod
        self.squeeze = roll(holder.strbod, holder.uc).map(lambda hits: wound(hits, bonus))
        self.strike = roll(holder.prebod, holder.uc).map(wound)
        hexes = net(roll(holder.strbod, holder.uc), roll(held.strbod, held.uc))
        self.slam = (roll(holder.prebod, holder.uc, 9) > 0).if_else(hexes, 0)
        self.wound = wound
        self.hp = 10 * held.health - held.damage_taken
        self.restores = "tighten-floor=original" in rules

    def in_icepool(self, hold, tries, plan):
        """A fixed plan against break-out: the chance of free after each try, and then of out."""
        free, out = (0, 0, 0), (0, 0, 1)

        def holder_acts(hold, first, damage):
            if plan == "tighten":
                return self.tighten.map(
                    lambda n: (max(n, hold, first * self.restores), first, damage)
                )
            if plan in ("squeeze", "strike"):
                hurt = getattr(self, plan) + damage
                return hurt.map(lambda total: out if total >= self.hp else (hold, first, total))
            return hold, first, damage

        def exchange(hold, first, damage):
            if not hold:
                return hold, first, damage
            effort = self.resisted if plan == "resist" else self.effort
            return effort.map(lambda n: free if n >= hold else holder_acts(hold - n, first, damage))

        state = (self.grapple if hold is None else icepool.Die([hold])).map(lambda n: (n, n, 0))
        curve = []
        for _ in range(tries):
            state = state.map(exchange, star=True)
            curve.append(state.probability(free))
        return curve, state.probability(out)

    def searched(self, hold, tries):
        """Best play on both sides, by trying everything."""

        @cache
        def held_acts(hold, first, damage, left):
            if damage >= self.hp:
                return OUT
            if not hold or not left:
                return HELD if hold else FREE

            def escape(effort, then):
                return mixed(
                    (p, FREE if n >= hold else then(hold - n, first, damage, left - 1))
                    for n, p in chances(effort)
                )

            struggle = for_holder(
                [escape(self.effort, holder_acts), escape(self.resisted, held_acts)]
            )
            return for_held([struggle, holder_acts(hold, first, damage, left - 1)])

        @cache
        def holder_acts(hold, first, damage, left):
            def after(die, change):
                return mixed((p, held_acts(*change(n), left)) for n, p in chances(die))

            floor = max(hold, first * self.restores)
            return for_holder(
                [
                    held_acts(hold, first, damage, left),
                    after(self.tighten, lambda n: (max(n, floor), first, damage)),
                    after(self.squeeze, lambda n: (hold, first, damage + n)),
                    after(self.strike, lambda n: (hold, first, damage + n)),
                    after(self.slam, lambda n: (0 if n else hold, first, damage + self.wound(n))),
                ]
            )

        start = self.grapple if hold is None else icepool.Die([hold])
        return mixed((p, held_acts(n, n, 0, tries)) for n, p in chances(start))


# Aftermath!, for fighters with no items, and a holder with no Unarmed Combat

REGIONS = {"neck": Fraction(50, 100), "left-arm": Fraction(24, 100), "left-leg": Fraction(26, 100)}
_DICE = [icepool.Die([0]), icepool.d3, icepool.d6, icepool.d10, 2 @ icepool.d6, 2 @ icepool.d10]


def group(attribute):
    return sum(attribute >= start for start in (1, 5, 15, 25, 35))


def under(number):
    return Fraction(min(19, max(1, number)), 20)


def drt(fighter):
    return fighter.hlh + (fighter.str + 10 + 1) // 2 - fighter.damage_taken


@cache
def landing(health, shift):
    """The chance of each (knocked out, dazed, damage)."""
    fates = Counter()
    for face in range(1, 21):
        if face == 20:
            fates[True, False, 0] += Fraction(1, 20)
        elif face == 1 or face + shift <= (2 * health + 3) // 6:
            fates[False, False, 0] += Fraction(1, 20)
        elif face + shift <= health // 2:
            fates[False, True, 0] += Fraction(1, 20)
        else:
            fates.update({(False, False, damage): Fraction(1, 200) for damage in range(1, 11)})
    return fates


class AftermathPair:
    """Each of a state's lists is [the holder's, the held fighter's]."""

    def __init__(self, holder, held, rules=()):
        self.pair, self.rules = (holder, held), rules
        self.falls = Counter()
        for one, two in product(range(1, 7), repeat=2):
            gap = abs(one - two) if "fall-difference=absolute" in rules else one - two
            for (a, p), (b, q) in product(
                landing(holder.hlh, -gap).items(), landing(held.hlh, gap).items()
            ):
                self.falls[int(one >= two), a, b] += p * q / 36
        phases, actions = holder.spd // 2, max(1, group(held.dft))
        rolls = (
            1 if "choke-rate=action" in rules else max(1, (2 * phases + actions) // (2 * actions))
        )
        self.choke = rolls @ self.through_armor(0, 0)

    def through_armor(self, who, shift):
        armor = self.pair[1 - who].armor
        return _DICE[group(self.pair[who].str) + shift].map(lambda force: max(0, force - armor))

    def moves(self, who, where, damage, prone, dazed, beneath):
        """By name, each a list of (chance, the next state or an ending)."""
        me, other = self.pair[who], self.pair[1 - who]

        def put(pair, side, value):
            return (value, pair[1]) if side == 0 else (pair[0], value)

        def state(damage=damage, prone=prone):
            return where, damage, prone, put(dazed, who, False), beneath

        def hurting(chance, die):
            hits = [
                (chance * p, state(put(damage, 1 - who, damage[1 - who] + n)))
                for n, p in chances(die)
            ]
            return [*hits, (1 - chance, state())]

        def escape(number):
            return [(under(number), FREE), (1 - under(number), state())]

        brawling, uc = (bcs // 2 if dazed[who] else bcs for bcs in (me.brawling, me.uc))
        oda = other.oda // 2 if dazed[1 - who] else other.oda
        moves = {"wait": [(1, state())]}
        moves |= {"break-out": escape(me.str // 2)} if who else {}
        moves["strike"] = hurting(under(brawling - 5 * who - oda), self.through_armor(who, 0))
        if prone[who] and beneath != who:
            moves["stand"] = [(1, state(prone=put(prone, who, False)))]
        if not all(prone):
            moves["fall"] = [(p, self.fallen(state(), *fall)) for fall, p in self.falls.items()]
        if who == 1 and me.uc:
            moves |= {"break-hold": escape(uc), "brawl-free": escape(brawling // 2)}
            hit = under(max(uc // 2, uc - 5) - oda)
            moves["uc-strike"] = hurting(hit, self.through_armor(1, -1))
            moves["uc-strike:kick"] = hurting(hit, self.through_armor(1, 0))
        if who == 0 and where == "neck":
            moves["choke"] = hurting(1, self.choke)
        if who == 0 and where == "left-leg":
            down = (_DICE[group(me.str)] > _DICE[group(other.str)]).probability(True)
            moves["takedown"] = [(down, state(prone=put(prone, 1, True))), (1 - down, state())]
        return moves

    def fallen(self, state, beneath, holder, held):
        where, damage, _, dazed, _ = state
        damage = damage[0] + holder[2], damage[1] + held[2]
        if held[0] or damage[1] > drt(self.pair[1]):
            return OUT
        if holder[0]:
            return FREE
        return where, damage, (True, True), (dazed[0] or holder[1], dazed[1] or held[1]), beneath

    def ended(self, state):
        if len(state) == 2:
            return state
        if state[1][1] > drt(self.pair[1]):
            return OUT
        return FREE if state[1][0] > drt(self.pair[0]) else None

    def start(self, where):
        return where, (0, 0), (False, False), (False, False), None

    def in_icepool(self, where, tries, plans):
        """Fixed plans: the chance of free after each try, and then of out."""
        states = [FREE, OUT, self.start(where)]  # icepool sorts outcomes, so it is given numbers

        def number(state):
            state = self.ended(state) or state
            if state not in states:
                states.append(state)
            return states.index(state)

        @cache
        def acts(who, index):
            if index < 2:
                return index
            moves = self.moves(who, *states[index])
            branches = moves.get(plans[who], moves["wait"])
            common = lcm(*(Fraction(p).denominator for p, _ in branches))
            return icepool.Die(
                [number(s) for _, s in branches], [int(p * common) for p, _ in branches]
            )

        state, curve = icepool.Die([2]), []
        for _ in range(tries):
            state = state.map(lambda index: acts(1, index)).map(lambda index: acts(0, index))
            curve.append(state.probability(0))
        return curve, state.probability(1)

    def searched(self, where, tries, plans=("best", "best")):
        @cache
        def value(state, actions):
            if ending := self.ended(state) or (HELD if not actions else None):
                return ending
            who = 1 - actions % 2
            moves = self.moves(who, *state)
            open_ = (
                moves.values() if plans[who] == "best" else [moves.get(plans[who], moves["wait"])]
            )
            values = [mixed((p, value(s, actions - 1)) for p, s in move) for move in open_]
            return for_held(values) if who else for_holder(values)

        if where:
            return value(self.start(where), 2 * tries)
        held = {place: value(self.start(place), 2 * tries) for place in REGIONS}
        passes, crit = under(self.pair[0].dft // 2), Fraction(1, 20)
        picked = for_holder(held.values()) if plans[0] == "best" else held["neck"]
        rolled = [((passes - crit) * p, held[place]) for place, p in REGIONS.items()]
        return mixed([(crit, picked), *rolled, (1 - passes, FREE)])
