"""Families that take a tidy case and add what makes real clusters untidy: ties, reloads, crowds, time and mistakes."""

from copy import deepcopy
from dataclasses import replace

from manifests import Object
from yunikorn import allocation_families as allocation
from yunikorn import eviction_families as eviction
from yunikorn.builder import Case, Node, Pod, Queue, root
from yunikorn.dice import USERS, Dice, as_user, nest_maxima, total

TIDY = (
    *(allocation.order, allocation.limits, allocation.placement, allocation.nodes, allocation.gang, allocation.gang),
    *(eviction.preemption, eviction.preemption, eviction.daemons, eviction.quota),
)
PROPERTIES = {
    "application.sort.policy": ["fifo", "fair", "Fair"],
    "application.sort.priority": ["enabled", "disabled"],
    "application.unschedasks.backoff": ["1", "2"],
    "application.unschedasks.backoff.delay": ["4s", "20s", "1550ms"],
    "priority.policy": ["default", "fence"],
    "priority.offset": ["-70", "15", "120", "high"],
    "preemption.policy": ["default", "fence", "disabled"],
    "preemption.delay": ["0s", "5s", "12s"],
    "quota.preemption.delay": ["7s", "15500ms", "40s"],
}


def _vary(dice: Dice, case: Case, tree: Queue, share: float) -> None:
    capacity = total(node.size for node in case.nodes)
    for queue in (tree, *tree.below()):
        for key, values in PROPERTIES.items():
            if dice.chance(share / 4):
                queue.properties[key] = dice.choice(values)
            elif dice.chance(share):
                queue.properties.pop(key, None)
        kinds = dice.choice([["cpu"], ["memory"], ["cpu", "memory"], ["cpu", "gpu"]])
        if queue is not tree and dice.chance(share):
            queue.guaranteed = dice.part(capacity, kinds, 0.1, 0.5)
        if queue is not tree and dice.chance(share):
            queue.max = dice.part(capacity, kinds, 0.15, 0.9)
    nest_maxima(tree)


def rough(dice: Dice) -> Case:
    """Equal ages, more nodes, any property anywhere, and requests of zero."""
    case = dice.choice(TIDY)(dice)
    tree, partition = case.configured[0]
    if len(case.configs) == 1:
        case.configs.clear()
        _vary(dice, case, tree, 0.3)
        case.configure(tree, **partition)
    for i in range(dice.choice([0, 1, 2])):
        case.nodes.append(Node(f"extra-{i}", dice.choice(case.nodes).size, at=dice.choice([0, 0, 10])))
    ties = dice.choice([0, 0.3, 0.6])
    for pod in case.pods:
        if dice.chance(ties):
            pod.created = -600 if pod.node else pod.at
        if dice.chance(0.05):
            pod.size = {"gpu": 0, **pod.size}
        if dice.chance(0.15):
            pod.spec = {**pod.spec, "terminationGracePeriodSeconds": dice.choice([0, 3])}
    case.until += 40
    return case


def reloads(dice: Dice) -> Case:
    """The configuration changes twice under running work, and more pods come after each change."""
    case = dice.choice(TIDY)(dice)
    tree, partition = case.configured[-1]
    start = max(45, case.until - 60)
    for at in (start + 1, start + 28):
        tree = deepcopy(tree)
        _vary(dice, case, tree, 0.4)
        queue = dice.choice([tree, *tree.below()])
        if dice.chance(0.3):
            queue.extra["limits"] = allocation.user_limits(dice, queue.max or total(node.size for node in case.nodes))
        elif dice.chance(0.5):
            queue.extra.pop("limits", None)
        if len(tree.children) > 1 and dice.chance(0.25):
            tree.children.remove(dice.choice(tree.children))
        switches = {"enabled": dice.chance(0.8), "quotapreemptionenabled": dice.chance(0.7)}
        policy = {"type": dice.choice(["fair", "binpacking"])}
        case.configure(tree, at, **partition | {"preemption": switches, "nodesortpolicy": policy})
        for pod in dice.choices([pod for pod in case.pods if pod.app and not pod.owners], k=4):
            app = dice.choice([pod.app, f"{pod.app}-{at}"])
            case.pods.append(replace(pod, app=app, at=at + dice.choice([3, 12]), node="", created=None))
    case.until = start + 100
    return case


def crowds(dice: Dice) -> Case:
    """More queues than a small Go map holds, more preemptors than attempts, and more nodes than one batch."""
    leaves = [Queue(f"q{i}") for i in range(dice.choice([2, 3, 10]))]
    case = Case(dice.choice([70, 130]), nodes=dice.nodes(dice.choice([2, 12]), (2, 3, 4)))
    capacity = total(node.size for node in case.nodes)
    for i, leaf in enumerate(leaves):
        leaf.guaranteed = dice.part(capacity, ["cpu"], 0.05, 0.2) if i else {}
        leaf.properties["priority.offset"] = str(i)
    tree = root(*leaves)
    _vary(dice, case, tree, 0.1)
    case.configure(tree)
    for _ in range(5 * len(case.nodes)):
        pod = Pod(f"old-{dice.choice('abc')}", leaves[0].path, dice.size((500, 1000, 1500)))
        dice.run(case, replace(pod, duration=dice.choice([None] * 6 + [52, 97])))
    eviction.protect_some(dice, case.pods, dice.choice([0, 0.7]))
    for i in range(dice.randint(12, 30)):
        leaf = dice.choice([leaves[1], dice.choice(leaves)])
        user = as_user(dice.choice(list(USERS)))
        case.pods.append(Pod(f"new-{leaf.name}-{i % 2}", leaf.path, dice.size(), annotations=user, created=None))
    return case


def patience(dice: Dice) -> Case:
    """Long quiet stretches, over which retries keep their rhythm and reservations grow old."""
    case = dice.choice([eviction.preemption, eviction.preemption, allocation.nodes])(dice)
    tree, partition = case.configured[0]
    case.configs.clear()
    _vary(dice, case, tree, 0.3)
    case.configure(tree, **partition)
    end = 3800 if dice.chance(0.15) else 700
    for pod in case.pods:
        if pod.node and dice.chance(0.25):
            pod.duration = dice.randint(200, end)
    for pod in dice.choices([pod for pod in case.pods if pod.app], k=3):
        at = dice.randint(100, end - 50)
        case.pods.append(replace(pod, at=at, node="", created=None, priority=dice.choice([0, 500])))
    tree = deepcopy(tree)
    _vary(dice, case, tree, 0.3)
    case.configure(tree, dice.randint(150, 650), **partition)
    case.until = end
    return case


def _mistakes(dice: Dice) -> list[Object]:
    """Keys of a queue, of which some are wrong, and some only look it."""
    amount = dice.choice(["1.5", "2 Gi", "500m", "1e3", "-1", "0", "3k", "1K", "99999999999E"])
    users = dice.choice([["*", "ana"], ["ana", "ana"], ["9ana"], [], ["ana"], ["*"], "ana"])
    limit = {dice.choice(["users", "groups"]): users, "maxapplications": dice.choice([0, 1, 9])}
    return [
        {"submitacl": dice.choice(["a b c", "a  b", " a", "a ", "* *"])},
        {"maxapplications": dice.choice([1, 5, -1])},
        {"limits": [limit | dice.choice([{}, {"maxresources": {"vcore": amount}}])]},
        {"childtemplate": {"resources": {"max": {dice.choice(["vcore", "memory"]): amount}}}},
        {"name": dice.choice(["a.b", "Batch", "ci", "a b", "x" * 65, "a@b", "root"])},
        {dice.choice(["maxApplications", "weight", "parent"]): True},
    ]


def invalid(dice: Dice) -> Case:
    """Configurations with slips, at the start or in a reload."""
    case = dice.choice([allocation.limits, allocation.placement, allocation.order])(dice)
    tree, partition = deepcopy(case.configured[0])
    for _ in range(dice.randint(1, 2)):
        queue, slip = dice.choice([tree, *tree.below()]), dice.random()
        if slip < 0.55:
            queue.extra |= dice.choice(_mistakes(dice))
        elif slip < 0.75:
            setattr(queue, dice.choice(["max", "guaranteed"]), {"cpu": dice.choice([0, 1000, 5000, 90000])})
        else:
            rule: Object = {"name": dice.choice(["fixed", "fixed", "Fixed", "tag", "nope"]), "create": dice.chance(0.5)}
            rule["value"] = dice.choice([queue.path, queue.name, f"{queue.path}.new", "namespace"])
            rule |= dice.choice([{}, {}, {"parent": {"name": "user"}}, {"filter": {"type": "Deny", "users": ["a("]}}])
            outer = dice.choice([rule, {"name": "user", "create": True, "parent": rule}])
            partition["placementrules"] = [outer, *partition.get("placementrules", [])]
    # A key or type that is wrong is refused on reading, whenever it would apply.
    readable = all(set(q.extra) <= {"submitacl", "name"} for q in (tree, *tree.below()))
    at = 10 if readable and dice.chance(0.4) else 0
    case.configs = case.configs[: 1 if at else 0]
    case.configure(tree, at, **partition)
    return case


def allowances(dice: Dice) -> Case:
    """Limits on users or groups come and go over three reloads, while those users keep submitting."""
    tree = root(Queue("ml"), Queue("web"))
    case = Case(135, nodes=dice.nodes(1, (64,)))
    key, names = dice.choice([("users", list(USERS)), ("users", list(USERS)), ("groups", ["research", "interns"])])
    for at in (0, 31, 62, 93):
        for queue in (tree, tree.children[0]):
            # A child's limit may not exceed its parent's.
            cores = (3, 4, 5) if queue is tree else (1, 2, 3)
            chosen = [name for name in (*dice.sample(names, 2), "*") if dice.chance(0.55)]
            limits = [{key: [name], "maxresources": {"vcore": str(dice.choice(cores))}} for name in chosen]
            queue.extra = {**queue.extra, "limits": limits}
        case.configure(tree, at)
        for _ in range(dice.randint(1, 3)):
            path = dice.choice(tree.children).path
            pod = Pod(dice.app_name(case.pods, path), path, {"cpu": 1000}, at=at and at + 4)
            pod.duration, pod.annotations = dice.choice([None, 20, 20, 45]), as_user(dice.choice(list(USERS)))
            case.pods += [replace(pod) for _ in range(dice.randint(2, 6))]
    return case


def _cut_on_two_levels(dice: Dice) -> Case:
    leaves = [Queue(name, max={"cpu": 8000}) for name in ("ml", "web")[: dice.randint(1, 2)]]
    top = Queue("east", leaves, max={"cpu": 8000})
    for queue in (top, *leaves):
        queue.properties["quota.preemption.delay"] = dice.choice(["10s", "20s", "30s"])
    tree, switches = root(top), {"quotapreemptionenabled": True}
    case = Case(75, nodes=dice.nodes(1, (8,)))
    for _ in range(8):
        path = dice.choice(leaves).path
        dice.run(case, Pod(path.replace(".", "-"), path, {"cpu": 1000}))
    case.configure(tree, preemption=switches)
    top.max = {"cpu": dice.choice([2000, 4000, 6000])}
    nest_maxima(tree)
    case.configure(tree, 20, preemption=switches)
    return case


def _rule_outside_root(dice: Dice) -> Case:
    case = allocation.order(dice)
    tree, partition = case.configured[0]
    rule = {"name": "fixed", "value": dice.choice(["rootless", "roots.ml", "root.new"]), "create": dice.chance(0.8)}
    case.configure(tree, 10, **partition | {"placementrules": [rule]})
    case.pods.append(Pod("late", "", dice.size(), at=20))
    return case


def _gang_with_strays(dice: Dice) -> Case:
    case = allocation.gang(dice)
    for pod in case.pods:
        if pod.app.startswith("gang") and dice.chance(0.9):
            pod.annotations = {key: value for key, value in pod.annotations.items() if "group-name" not in key}
            pod.size = {"cpu": 11000}
    case.until = 145
    return case


def panics(dice: Dice) -> Case:
    """Input on which the real core panics, and near misses."""
    return dice.choice([_cut_on_two_levels, _rule_outside_root, _gang_with_strays])(dice)
