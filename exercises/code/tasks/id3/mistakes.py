"""The known mistakes, and what a tutor says to each."""

from exercises.code.diagnosis import no_return
from exercises.code.task import Mistake
from exercises.code.tasks.tree_diagnosis import answers_like, crashes_like
from exercises.messages import Text

MISTAKES = (
    Mistake(
        "stops-at-zero-gain",
        Text("task-id3.stops-at-zero-gain", "Growth stops at zero gain"),
        Text(
            "task-id3.stops-at-zero-gain.advice",
            "Your tree makes a leaf when no split gains anything. Split anyway: as with XOR, "
            "the gain may come one level further down.",
        ),
        misreadings=(answers_like("id3", "stops-at-zero-gain"),),
    ),
    Mistake(
        "nothing-chosen",
        Text("task-id3.nothing-chosen", "No attribute is chosen at zero gain"),
        Text(
            "task-id3.nothing-chosen.advice",
            "Your function fails when every gain is zero. If the best gain so far starts at 0 "
            "and must be beaten, nothing is chosen: start below 0.",
        ),
        telltale=crashes_like("id3", "nothing-chosen"),
    ),
    Mistake(
        "stops-early",
        Text("task-id3.stops-early", "The last attribute is never tested"),
        Text(
            "task-id3.stops-early.advice",
            "Your tree stops while one attribute is still unused. The features hold no label, "
            "so stop only when none is left.",
        ),
        misreadings=(answers_like("id3", "stops-early"),),
    ),
    Mistake(
        "first-branch-only",
        Text("task-id3.first-branch-only", "Only the first branch is kept"),
        Text(
            "task-id3.first-branch-only.advice",
            "Your nodes have only one branch. Is a `return` inside the loop over the values? It "
            "belongs after the loop.",
        ),
        misreadings=(answers_like("id3", "first-branch-only"),),
    ),
    Mistake(
        "unseen-unanswered",
        Text("task-id3.unseen-unanswered", "An unseen value gets no label"),
        Text(
            "task-id3.unseen-unanswered.advice",
            "Your function has no answer when a node has no branch for the query's value. Keep "
            "each node's majority, and return it there.",
        ),
        telltale=crashes_like("id3", "unseen-unanswered"),
        misreadings=(answers_like("id3", "unseen-unanswered"),),
    ),
    Mistake(
        "overall-majority",
        Text("task-id3.overall-majority", "An unseen value gets the whole table's majority"),
        Text(
            "task-id3.overall-majority.advice",
            "For a value without a branch you answer with the majority of all examples. Count "
            "only those that reached the node.",
        ),
        misreadings=(answers_like("id3", "overall-majority"),),
    ),
    Mistake(
        "no-stop",
        Text("task-id3.no-stop", "No stop when nothing is left to split on"),
        Text(
            "task-id3.no-stop.advice",
            "Your function fails when examples have the same features but different labels. "
            "Nothing tells them apart, so make a leaf with their majority.",
        ),
        telltale=crashes_like("id3", "no-stop"),
    ),
    Mistake(
        "flat-dictionary",
        Text("task-id3.flat-dictionary", "Branches of different nodes overwrite each other"),
        Text(
            "task-id3.flat-dictionary.advice",
            "Your tree mixes up attributes that use the same values. Give each node its own "
            "dictionary of branches.",
        ),
        misreadings=(answers_like("id3", "flat-dictionary"),),
    ),
    Mistake(
        "single-leaf",
        Text("task-id3.single-leaf", "A tree that is one leaf cannot answer"),
        Text(
            "task-id3.single-leaf.advice",
            "Your function fails when all examples have one label. The root is then a leaf, so "
            "check for a leaf before you look for a branch.",
        ),
        telltale=crashes_like("id3", "single-leaf"),
    ),
    Mistake(
        "shared-attributes",
        Text("task-id3.shared-attributes", "An attribute used in one branch is lost to the others"),
        Text(
            "task-id3.shared-attributes.advice",
            "Your branches seem to share one list of attributes. Give each a new list, without "
            "only the attributes tested above it.",
        ),
        misreadings=(answers_like("id3", "shared-attributes"),),
    ),
    Mistake(
        "lowest-gain",
        Text("task-id3.lowest-gain", "The lowest gain is chosen"),
        Text(
            "task-id3.lowest-gain.advice",
            "Your tree takes the worst split. Choose the highest gain, which is the lowest "
            "remaining entropy.",
        ),
        misreadings=(answers_like("id3", "lowest-gain"),),
    ),
    Mistake(
        "unweighted",
        Text("task-id3.unweighted", "Branches are not weighted by size"),
        Text(
            "task-id3.unweighted.advice",
            "A branch with one row counts as much as a large one in your sum. Multiply each "
            "branch's entropy by its share of the rows.",
        ),
        misreadings=(answers_like("id3", "unweighted"),),
    ),
    Mistake(
        "gini",
        Text("task-id3.gini", "Gini impurity instead of entropy"),
        Text(
            "task-id3.gini.advice",
            "Your answers follow Gini impurity. This task asks for information gain, which uses "
            "the entropy −Σ p · log₂ p.",
        ),
        misreadings=(answers_like("id3", "gini"),),
    ),
    Mistake(
        "gain-ratio",
        Text("task-id3.gain-ratio", "Gain ratio instead of gain"),
        Text(
            "task-id3.gain-ratio.advice",
            "You divide the gain by the entropy of the branch sizes. This task asks for the "
            "plain gain.",
        ),
        misreadings=(answers_like("id3", "gain-ratio"),),
    ),
    no_return(),
)
