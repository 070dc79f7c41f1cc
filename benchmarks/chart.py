"""Draw each job's ratio to its fastest peer, with its target."""

import matplotlib

matplotlib.use("svg")
from matplotlib import pyplot


def draw(results, path):
    # A target below 1 only guards against work that is worse than linear.
    results = [r for r in reversed(results) if r.target and r.target >= 1 and r.fastest_peer]
    names = [f"{result.job.replace('`', '')} ({result.fastest_peer})" for result in results]
    ratios = [result.ratio for result in results]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "lien", "font.size": 9})
    figure, axes = pyplot.subplots(figsize=(9, 0.3 * len(results) + 1), layout="constrained")
    bars = axes.barh(names, [ratio - 1 for ratio in ratios], left=1, color="#3b78b5", height=0.6)
    axes.bar_label(bars, [f"{ratio:.1f}×" for ratio in ratios], padding=8)
    targets = [result.target for result in results]
    axes.scatter(targets, names, marker="|", s=220, color="#222222", label="target", zorder=3)
    axes.set_xscale("log")
    ticks = [1, 2, 3, 5, 10, 20, 50]
    axes.set_xticks(ticks, [f"{tick}×" for tick in ticks])
    axes.minorticks_off()
    axes.margins(y=0.02)
    axes.set_xlabel("Times faster than the fastest peer")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None, "Format": None, "Type": None})
