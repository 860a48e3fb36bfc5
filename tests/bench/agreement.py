"""Checks that bqworth and a peer gave the same answer."""
import math


def require(holds, *what):
    if not holds:
        raise SystemExit(f"the answers differ: {what}")


def same_figures(ours, theirs):
    require(ours.keys() == theirs.keys(), sorted(ours), sorted(theirs))
    for name, figure in ours.items():
        require(math.isclose(figure, theirs[name], rel_tol=1e-9), name, figure, theirs[name])


def figures_of(groups):
    return {(name or "", meter): figure for name, *figures in groups
            for meter, figure in zip(("jobs", "slot_ms", "cost"), figures)}


def groups_of(bill):
    return figures_of((group["name"], group["jobs"], group["slot_ms"], group["cost"]["on-demand"])
                      for group in bill["groups"])


def same_bill(ours, peer):
    same_figures(groups_of(ours), figures_of(peer["groups"]))


def same_plan(ours, peer):
    def kind(each):
        if each["max_slots"] is None:
            return each["name"]
        return f"{each['edition']} {each['commitment'] or 'none'} {each['fluid_scaling']}"

    same_figures({kind(each): each["cost"] for each in ours["candidates"]}, peer["costs"])


def same_decision(ours, peer):
    """The two draw different random numbers, so they agree only to about 1%."""
    base, option = ours["scenarios"][0]["options"]
    results = {**option, **option["break_even"], "base_cost": base["monthly_cost"]}
    for name, theirs in peer["results"].items():
        if not isinstance(theirs, list):
            require(abs(results[name] - theirs) < 0.002, name, results[name], theirs)
            continue
        width = theirs[1] - theirs[0] if math.isfinite(theirs[1]) else theirs[0]
        for end, their_end in zip(("low", "high"), theirs):
            our_end = math.inf if results[name][end] is None else results[name][end]
            require(math.isclose(our_end, their_end, rel_tol=0.01, abs_tol=0.003 * width),
                    name, our_end, their_end)
